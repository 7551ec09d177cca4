#include "tools/run/results.hpp"

#include <algorithm>
#include <cctype>
#include <functional>

#include "mpl/job.hpp"
#include "mpl/launcher.hpp"
#include "mpl/standard_error.hpp"
#include "report/formats/json.hpp"
#include "report/formats/statistics.hpp"
#include "report/formats/summary.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/status.hpp"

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

struct ReportFile {
    std::string path;
    std::function<std::string(const census::JobProfile&)> render;
};

std::vector<ReportFile> report_files(const std::string& program_name, const RtsFlags& flags) {
    const std::string& stem = flags.stem.empty() ? program_name : flags.stem;
    std::vector<ReportFile> reports;
    if (flags.prof_as_json) {
        reports.push_back({stem + ".prof", [](const auto& job) { return report::json_report(job); }});
    } else if (flags.prof) {
        reports.push_back(
            {stem + ".prof", [detail = *flags.prof](const auto& job) { return report::prof_report(job, detail); }});
    }
    for (const census::Breakdown breakdown : flags.heap_profiles) {
        const std::string infix =
            breakdown == flags.heap_profiles[0] ? "" : "." + std::string(name_of(breakdown).rts_flag.substr(1));
        reports.push_back({stem + infix + ".hp", [breakdown, &flags](const auto& job) {
                               return report::hp_report(job, breakdown, flags.label_width);
                           }});
        if (breakdown == census::Breakdown::Retainer)
            reports.push_back({stem + ".retainers", [](const auto& job) { return report::retainer_legend(job); }});
    }
    return reports;
}

std::string remark_line(const std::string& remark) { return remark.empty() ? "" : "mpicensus: " + remark + "\n"; }

}  // namespace

std::shared_ptr<const census::JobFiles> files_of_job(const std::string& profile_path, const std::string& program_name,
                                                     const RtsFlags& flags) {
    const int size = mpl::launch_position().size;
    std::vector<std::string> report_paths;
    for (const ReportFile& report : report_files(program_name, flags)) report_paths.push_back(report.path);
    return std::make_shared<census::JobFiles>(profile_path, mpl::job_name(mpl::this_launch(), size).job, size,
                                              report_paths);
}

census::Delivery deliver_results(const census::JobProfile& job, const census::JobFiles& files, const RtsFlags& flags) {
    Result<census::WrittenFile> written = files.write_profile(job);
    const census::WrittenFile profile = written ? *written : census::WrittenFile{};
    std::string text = remark_line(profile.remark);
    if (written && profile.path.empty()) return {text, std::nullopt};

    std::vector<std::string> paths;
    if (written) paths.push_back(profile.path);
    for (const ReportFile& report : report_files(job.invocation.program, flags)) {
        Result<census::WrittenFile> placed =
            is_same_file(report.path, profile.path)
                ? Problem{report.path + ": this report is not written, because -o gave its name to the profile"}
                : files.write_report(report.path, report.render(job), profile);
        if (placed) paths.push_back(placed->path);
        if (!placed) text += remark_line("warning: " + placed.problem().message);
    }

    text += "\n";
    if (flags.statistics) text += report::runtime_statistics(job) + "\n";
    text += report::summary(job);
    if (!paths.empty()) text += "\nWrote " + report::joined(paths, ", ") + ".";
    if (written) text += " For more: mpicensus report " + shell_word(profile.path);
    return {paths.empty() ? text : text + "\n", written ? std::nullopt : std::optional(written.problem())};
}

void say_nothing_was_recorded(const census::JobFiles& files) {
    mpl::write_standard_error(remark_line(files.profile_to_spare().value_or("")));
}

}  // namespace mc::tools
