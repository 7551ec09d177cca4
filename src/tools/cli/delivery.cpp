#include "tools/cli/delivery.hpp"

#include <algorithm>
#include <cctype>
#include "census/text/escaping.hpp"
#include "mpl/job.hpp"
#include "mpl/launcher.hpp"
#include "report/formats/summary.hpp"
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

std::string remark_line(const std::string& remark) { return remark.empty() ? "" : "mpicensus: " + remark + "\n"; }

}  // namespace

std::shared_ptr<const census::JobFiles> job_files(const std::string& profile_path,
                                                  const std::vector<ReportFile>& reports) {
    std::vector<std::string> paths;
    paths.reserve(reports.size());
    for (const ReportFile& report : reports) paths.push_back(report.path);
    const int size = mpl::launch_position().size;
    return std::make_shared<census::JobFiles>(profile_path, mpl::job_name(mpl::this_launch(), size).job, size, paths);
}

supervisor::Delivery deliver_profile(const census::JobProfile& job, const census::JobFiles& files,
                                     const std::vector<ReportFile>& reports, const std::string& preface) {
    Result<census::WrittenFile> written = files.write_profile(job);
    const census::WrittenFile profile = written ? *written : census::WrittenFile{};
    std::string text = remark_line(profile.remark);
    if (written && profile.path.empty()) return {text, std::nullopt};

    std::vector<std::string> paths;
    if (written) paths.push_back(profile.path);
    for (const ReportFile& report : reports) {
        Result<census::WrittenFile> placed =
            is_same_file(report.path, profile.path)
                ? Problem{report.path + ": this report is not written, because -o gave its name to the profile"}
                : files.write_report(report.path, census::escaped_lines(report.render(job)), profile);
        if (placed) paths.push_back(placed->path);
        if (!placed) text += remark_line("warning: " + placed.problem().message);
    }

    text += "\n" + preface + report::summary(job);
    if (!paths.empty()) text += "\nWrote " + report::joined(paths, ", ") + ".";
    if (written) text += " For more: mpicensus report " + shell_word(profile.path);
    return {census::escaped_lines(paths.empty() ? text : text + "\n"),
            written ? std::nullopt : std::optional(written.problem())};
}

void say_nothing_was_recorded(const census::JobFiles& files) {
    mpl::write_standard_error(remark_line(files.profile_to_spare().value_or("")));
}

}  // namespace mc::tools
