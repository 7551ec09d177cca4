#include "tools/report/report.hpp"

#include <unistd.h>

#include <map>

#include "census/incident/incident_text.hpp"
#include "mpl/assert.hpp"
#include "report/formats/csv.hpp"
#include "report/formats/folded.hpp"
#include "report/formats/hosts.hpp"
#include "report/formats/json.hpp"
#include "report/formats/pprof.hpp"
#include "report/formats/scaling.hpp"
#include "report/formats/summary.hpp"
#include "report/formats/tables.hpp"
#include "report/html/html.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/profiles.hpp"
#include "tools/cli/status.hpp"
#include "tools/report/report_options.hpp"
#include "tools/run/rts_flags.hpp"

namespace mc::tools {
namespace {

using census::Breakdown;
using census::JobProfile;

constexpr std::size_t kOverviewRows = 10;
constexpr std::size_t kOverviewRanks = 16;

Result<JobProfile> one_rank_of(const JobProfile& job, census::Rank rank) {
    std::vector<census::Rank> kept;
    for (const census::RankProfile& whole : job.roster.wholes) {
        if (whole.totals.rank == rank) {
            JobProfile alone = census::merge_ranks(job.invocation, {&whole, 1});
            alone.sources = job.sources;
            return alone;
        }
        kept.push_back(whole.totals.rank);
    }
    if (number_of(rank) >= job.rank_count())
        return Problem{"there is no " + rank_text(rank) + ": the job had " + report::counted(job.rank_count(), "rank")};
    return Problem{"only the totals of " + rank_text(rank) + " were kept (see --by rank); --rank can show " +
                   ranks_text(kept)};
}

// Only a job that kept all its ranks whole has the spread of its costs by cost centre.
Breakdown key_for_costs(const JobProfile& job) {
    return job.roster.wholes.size() == job.rank_count() ? Breakdown::CostCentre : Breakdown::Stack;
}

std::string overview(const JobProfile& job) {
    std::string text = (job.incident ? census::incident_text(*job.incident) + "\n" : "") + report::summary(job) + "\n";
    std::vector<Breakdown> breakdowns{Breakdown::CostCentre, Breakdown::Retainer, Breakdown::Type};
    std::erase_if(breakdowns, [&](Breakdown breakdown) { return !report::has_breakdown(job, breakdown); });
    if (breakdowns.empty()) breakdowns = {report::default_breakdown(job, Breakdown::CostCentre)};
    for (const Breakdown breakdown : breakdowns)
        if (report::has_breakdown(job, breakdown))
            text += report::breakdown_table(job, breakdown, kOverviewRows) + "\n";
    // With no census, the costs are all there is to compare the ranks by.
    for (const report::Metric metric : {report::Metric::Time, report::Metric::Allocation}) {
        if (report::default_metric({&job, 1}) == report::Metric::Live ||
            report::over_ranks(job, report::description_of(metric).total).sum == 0)
            continue;
        Result<JobProfile> costs = report::weighed(job, metric, key_for_costs(job));
        if (costs) text += report::breakdown_table(*costs, key_for_costs(job), kOverviewRows, metric) + "\n";
    }
    return text + report::hosts_table(job) + report::ranks_table(job, kOverviewRanks);
}

// With nothing else asked for, the .prof and .hp reports are the files that the run wrote.
RtsFlags flags_of_run(const JobProfile& job) {
    Result<RtsFlags> flags = parse_rts_flags(job.invocation.runtime_flags);
    return flags ? *flags : RtsFlags();
}

Result<std::string> table_report(JobProfile job, const ReportOptions& options) {
    const bool wants_csv = options.format == Format::Csv;
    const report::Question& question = options.question;
    if (options.by_rank) return wants_csv ? report::ranks_csv(job) : report::ranks_table(job);
    if (!wants_csv && !question.breakdown && !question.metric) return overview(job);

    const report::Metric metric = question.metric.value_or(report::Metric::Live);
    const Breakdown breakdown = question.breakdown.value_or(
        metric == report::Metric::Live ? report::default_breakdown(job, Breakdown::CostCentre) : key_for_costs(job));
    Result<JobProfile> table = report::weighed(std::move(job), metric, breakdown);
    if (!table) return table.problem();
    return wants_csv ? report::breakdown_csv(*table, breakdown)
                     : report::breakdown_table(*table, breakdown, report::kAllRows, metric);
}

Result<std::string> heap_profile(JobProfile job, const ReportOptions& options) {
    const RtsFlags flags = flags_of_run(job);
    const Breakdown breakdown = options.question.breakdown.value_or(
        report::default_breakdown(job, flags.heap_profiles.empty() ? Breakdown::Stack : flags.heap_profiles[0]));
    Result<JobProfile> checked = report::weighed(std::move(job), report::Metric::Live, breakdown);
    if (!checked) return checked.problem();
    return report::hp_report(*checked, breakdown, flags.label_width);
}

Result<std::string> rendered(JobProfile job, const ReportOptions& options) {
    if (options.only_rank) {
        Result<JobProfile> alone = one_rank_of(job, *options.only_rank);
        if (!alone) return alone.problem();
        job = std::move(*alone);
    }
    const report::Metric metric = options.question.metric.value_or(report::default_metric({&job, 1}));
    switch (options.format) {
    case Format::Text:
    case Format::Csv: return table_report(std::move(job), options);
    case Format::Html: return report::html_report(job);
    case Format::Json: return report::json_report(job);
    case Format::Prof: return report::prof_report(job, flags_of_run(job).prof.value_or(report::ProfDetail::Shares));
    case Format::Hp: return heap_profile(std::move(job), options);
    case Format::Pprof: return report::pprof_report(job, metric);
    case Format::Folded: return report::folded_report(job, metric);
    }
    mpl::broken_invariant("a report has no known format");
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
    Result<report::Comparison> comparison =
        report::compare(std::move(rising), paths, options.question, Breakdown::Stack);
    if (!comparison) return comparison.problem();
    return options.format == Format::Csv ? report::scaling_csv(*comparison) : report::scaling_text(*comparison);
}

Result<std::string> report_of(const ReportOptions& options) {
    Result<std::vector<JobProfile>> jobs = load_profiles(options.profile_paths);
    if (!jobs) return jobs.problem();
    if (jobs->size() > 1) return study(std::move(*jobs), options);
    Result<std::string> text = rendered(std::move(jobs->front()), options);
    if (!text) return Problem{options.profile_paths.front() + ": " + text.problem().message};
    return text;
}

}  // namespace

int report_command(const std::vector<std::string>& words) {
    Result<ReportOptions> options = parse_report_options(words);
    if (!options) return fail_usage("mpicensus report", options.problem());
    if (options->wants_help) return print(report_help());
    if (options->format == Format::Pprof && options->output_path.empty() && ::isatty(STDOUT_FILENO) != 0)
        return fail_usage("mpicensus report", {"--format pprof is binary; name a file for it with -o"});
    Result<std::string> text = report_of(*options);
    return text ? write_output(options->output_path, *text) : fail(text.problem());
}

}  // namespace mc::tools
