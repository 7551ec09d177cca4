#include "tools/report/report.hpp"

#include <unistd.h>

#include <map>

#include "census/text/escaping.hpp"
#include "report/formats/scaling.hpp"
#include "report/html/html.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/profiles.hpp"
#include "tools/cli/status.hpp"
#include "tools/report/report_options.hpp"
#include "tools/run/rts_flags.hpp"

namespace mc::tools {
namespace {

using census::Breakdown;
using census::JobProfile;

// With nothing else asked for, the .prof and .hp reports are the files that the run wrote.
report::GhcStyle style_of_run(const JobProfile& job) {
    Result<RtsFlags> flags = parse_rts_flags(job.invocation.runtime_flags);
    if (!flags) return {};
    return {flags->prof.value_or(report::ProfDetail::Shares),
            flags->heap_profiles.empty() ? Breakdown::Stack : flags->heap_profiles[0], flags->label_width};
}

Result<std::string> study(std::vector<JobProfile> jobs, const ReportOptions& options) {
    std::multimap<std::size_t, std::size_t> by_size;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        by_size.emplace(jobs[index].rank_count(), index);
        if (jobs[index].invocation.program != jobs[0].invocation.program)
            warn({options.profile_paths[index] + " is of " + jobs[index].invocation.program + ", and not of " +
                  jobs[0].invocation.program});
    }
    std::vector<JobProfile> rising;
    std::vector<std::string> paths;
    for (const auto& [size, index] : by_size) {
        rising.push_back(std::move(jobs[index]));
        paths.push_back(options.profile_paths[index]);
    }
    const report::Reader reader =
        options.format == report::Format::Csv ? report::Reader::Script : report::Reader::Person;
    Result<report::Comparison> comparison = report::compare(rising, paths, options.question, Breakdown::Stack, reader);
    if (!comparison) return comparison.problem();
    if (options.format == report::Format::Html) return report::scaling_html(*comparison);
    return options.format == report::Format::Csv ? report::scaling_csv(*comparison) : report::scaling_text(*comparison);
}

Result<std::string> report_of(const ReportOptions& options) {
    Result<std::vector<JobProfile>> jobs = load_profiles(options.profile_paths);
    if (!jobs) return jobs.problem();
    if (options.only_rank) {
        // A rank's lines are worked out when it is taken from its job, whatever the job's size.
        std::vector<std::string>& skipped = jobs->front().invocation.skipped_functions;
        skipped.insert(skipped.end(), options.skipped_functions.begin(), options.skipped_functions.end());
    } else if (std::optional<Problem> problem =
                   skip_functions(*jobs, options.profile_paths, options.skipped_functions)) {
        return *problem;
    }
    if (jobs->size() > 1) return study(std::move(*jobs), options);
    Result<std::string> text = report::render(jobs->front(), options, style_of_run(jobs->front()));
    if (!text) return Problem{options.profile_paths.front() + ": " + text.problem().message};
    return text;
}

}  // namespace

int report_command(const std::vector<std::string>& words) {
    Result<ReportOptions> options = parse_report_options(words);
    if (!options) return fail_usage("mpicensus report", options.problem());
    if (options->wants_help) return print(report_help());
    if (options->format == report::Format::Pprof && options->output_path.empty() && ::isatty(STDOUT_FILENO) != 0)
        return fail_usage("mpicensus report", {"--format pprof is binary; name a file for it with -o"});
    Result<std::string> text = report_of(*options);
    if (!text) return fail(text.problem());
    return write_output(options->output_path,
                        options->format == report::Format::Pprof ? *text : census::escaped_lines(*text));
}

}  // namespace mc::tools
