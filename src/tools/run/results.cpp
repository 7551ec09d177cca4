#include "tools/run/results.hpp"

#include <algorithm>
#include <cctype>
#include <csignal>

#include "census/store/census_file.hpp"
#include "census/store/whole_file.hpp"
#include "tools/render/json.hpp"
#include "tools/render/rows.hpp"
#include "tools/render/statistics.hpp"
#include "tools/render/summary.hpp"
#include "tools/render/units.hpp"
#include "tools/status.hpp"

namespace mc::tools {
namespace {

// So that the command that we suggest can be pasted, whatever the file is called.
std::string shell_word(const std::string& path) {
    std::string word = path.starts_with('-') ? "./" + path : path;
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '.' || byte == '/' || byte == '_' || byte == '-';
    };
    if (std::all_of(word.begin(), word.end(), is_plain)) return word;
    std::string quoted = "'";
    for (const char character : word) quoted += character == '\'' ? "'\\''" : std::string(1, character);
    return quoted + "'";
}

class WrittenFiles {
public:
    std::optional<Problem> try_to_write(const std::string& path, const std::string& bytes) {
        if (std::find(paths_.begin(), paths_.end(), path) != paths_.end())
            return Problem{path + ": this report is not written, because -o gave its name to the profile"};
        std::optional<Problem> problem = census::replace_file(path, bytes);
        if (!problem) paths_.push_back(path);
        return problem;
    }

    void write(const std::string& path, const std::string& bytes) {
        if (const std::optional<Problem> problem = try_to_write(path, bytes))
            warnings_ += "mpicensus: warning: " + problem->message + "\n";
    }

    const std::string& warnings() const { return warnings_; }
    const std::vector<std::string>& paths() const { return paths_; }

private:
    std::vector<std::string> paths_;
    std::string warnings_;
};

void write_reports(WrittenFiles& files, const census::JobProfile& job, const RtsFlags& flags) {
    const std::string& stem = flags.stem.empty() ? job.invocation.program : flags.stem;
    if (flags.prof_as_json) {
        files.write(stem + ".prof", json_report(job));
    } else if (flags.prof) {
        files.write(stem + ".prof", prof_report(job, *flags.prof));
    }
    for (const census::Breakdown breakdown : flags.heap_profiles) {
        const std::string infix =
            breakdown == flags.heap_profiles[0] ? "" : "." + std::string(name_of(breakdown).rts_flag.substr(1));
        files.write(stem + infix + ".hp", hp_report(job, breakdown, flags.label_width));
        if (breakdown == census::Breakdown::Retainer) files.write(stem + ".retainers", retainer_legend(job));
    }
}

}  // namespace

census::Delivery deliver_results(const census::JobProfile& job, const RunOptions& options) {
    std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files is then an error like a full disk.
    WrittenFiles files;
    std::optional<Problem> unwritten = files.try_to_write(options.profile_path, census::encode_profile(job));
    write_reports(files, job, options.rts);

    std::string text = files.warnings() + "\n";
    if (options.rts.statistics) text += runtime_statistics(job) + "\n";
    text += summary(job);
    if (!files.paths().empty()) text += "\nWrote " + joined(files.paths(), ", ") + ".";
    if (!unwritten) text += " For more: mpicensus report " + shell_word(options.profile_path);
    return {files.paths().empty() ? text : text + "\n", std::move(unwritten)};
}

}  // namespace mc::tools
