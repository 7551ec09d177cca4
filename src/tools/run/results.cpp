#include "tools/run/results.hpp"

#include <algorithm>
#include <cctype>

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
    const std::string word = path.starts_with('-') ? "./" + path : path;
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
    bool write(const std::string& path, const std::string& bytes) {
        std::optional<Problem> problem;
        if (std::find(paths_.begin(), paths_.end(), path) != paths_.end()) {
            problem = Problem{path + ": this report is not written, because -o gave its name to the profile"};
        } else {
            problem = census::replace_file(path, bytes);
        }
        if (problem) {
            warn(*problem);
        } else {
            paths_.push_back(path);
        }
        return !problem;
    }

    const std::vector<std::string>& paths() const { return paths_; }

private:
    std::vector<std::string> paths_;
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

void deliver_results(const census::JobProfile& job, const RunOptions& options) {
    WrittenFiles files;
    const bool has_profile = files.write(options.profile_path, census::encode_profile(job));
    write_reports(files, job, options.rts);

    std::string text = "\n";
    if (options.rts.statistics) text += runtime_statistics(job) + "\n";
    text += summary(job);
    if (!files.paths().empty()) text += "\nWrote " + joined(files.paths(), ", ") + ".";
    if (has_profile) text += " For more: mpicensus report " + shell_word(options.profile_path);
    mpl::write_standard_error(files.paths().empty() ? text : text + "\n");
}

}  // namespace mc::tools
