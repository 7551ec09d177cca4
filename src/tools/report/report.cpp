#include "tools/report/report.hpp"

#include "census/store/census_file.hpp"
#include "census/store/whole_file.hpp"
#include "mpl/assert.hpp"
#include "tools/output.hpp"
#include "tools/render/csv.hpp"
#include "tools/render/json.hpp"
#include "tools/render/rows.hpp"
#include "tools/render/summary.hpp"
#include "tools/render/tables.hpp"
#include "tools/render/units.hpp"
#include "tools/report/report_options.hpp"
#include "tools/run/rts_flags.hpp"
#include "tools/status.hpp"

namespace mc::tools {
namespace {

using census::Breakdown;
using census::JobProfile;

constexpr std::size_t kOverviewRows = 10;
constexpr std::size_t kOverviewRanks = 16;

Result<JobProfile> one_rank_of(const JobProfile& job, census::Rank rank) {
    std::vector<census::Rank> kept;
    for (const census::RankProfile& whole : job.roster.wholes) {
        if (whole.totals.rank == rank) return census::merge_ranks(job.invocation, {&whole, 1});
        kept.push_back(whole.totals.rank);
    }
    if (number_of(rank) >= job.rank_count())
        return Problem{"there is no " + rank_text(rank) + ": the job had " + counted(job.rank_count(), "rank")};
    return Problem{"only the totals of " + rank_text(rank) + " were kept (see --by rank); --rank can show " +
                   ranks_text(kept)};
}

bool has_census(const JobProfile& job) { return over_ranks(job, &census::RankTotals::peak_bytes).sum > 0; }

std::string overview(const JobProfile& job) {
    std::string text = summary(job) + "\n";
    if (has_census(job)) {
        for (const Breakdown breakdown : {Breakdown::CostCentre, Breakdown::Retainer, Breakdown::Type})
            text += breakdown_table(job, breakdown, kOverviewRows) + "\n";
    }
    return text + ranks_table(job, kOverviewRanks);
}

// With nothing else asked for, the .prof and .hp reports are the files that the run wrote.
RtsFlags flags_of_run(const JobProfile& job) {
    Result<RtsFlags> flags = parse_rts_flags(job.invocation.runtime_flags);
    return flags ? *flags : RtsFlags();
}

std::string rendered(const JobProfile& job, const ReportOptions& options) {
    const RtsFlags flags = flags_of_run(job);
    switch (options.format) {
    case Format::Text:
        if (options.by_rank) return ranks_table(job);
        return options.breakdown ? breakdown_table(job, *options.breakdown) : overview(job);
    case Format::Csv:
        return options.by_rank ? ranks_csv(job) : breakdown_csv(job, options.breakdown.value_or(Breakdown::CostCentre));
    case Format::Json: return json_report(job);
    case Format::Prof: return prof_report(job, flags.prof.value_or(ProfDetail::Shares));
    case Format::Hp: {
        const Breakdown of_run = flags.heap_profiles.empty() ? Breakdown::Stack : flags.heap_profiles[0];
        return hp_report(job, options.breakdown.value_or(of_run), flags.label_width);
    }
    }
    mpl::broken_invariant("a report has no known format");
}

int write_report(const ReportOptions& options) {
    Result<JobProfile> job = census::load_profile(options.profile_path);
    if (!job) return fail(job.problem());
    if (options.only_rank) {
        job = one_rank_of(*job, *options.only_rank);
        if (!job) return fail({options.profile_path + ": " + job.problem().message});
    }
    const bool needs_census =
        options.breakdown || options.format == Format::Hp || (options.format == Format::Csv && !options.by_rank);
    if (needs_census && !has_census(*job))
        return fail({options.profile_path + ": the profile has no census; run the job without --no-census"});

    const std::string text = rendered(*job, options);
    if (options.output_path.empty()) return print(text);
    const std::optional<Problem> problem = census::replace_file(options.output_path, text);
    return problem ? fail(*problem) : 0;
}

}  // namespace

int report_command(const std::vector<std::string>& words) {
    Result<ReportOptions> options = parse_report_options(words);
    if (!options) return fail_usage("mpicensus report", options.problem());
    if (options->wants_help) return print(report_help());
    if (is_same_file(options->output_path, options->profile_path))
        return fail_usage("mpicensus report", {"-o " + options->output_path + " would overwrite the profile"});
    return write_report(*options);
}

}  // namespace mc::tools
