#include "report/findings/lost_blocks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/query/holders.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

// A lost block is never working data, so it needs no share of the peak. Less is the summary's `Lost` line.
constexpr std::uint64_t kLeastLostBytes = 100'000;

std::optional<census::HolderId> unreachable_root(const census::JobProfile& job) {
    for (census::HolderId id = 1; id < job.retention.size(); ++id)
        if (job.retention[id].step.kind == census::StepKind::Unreachable) return id;
    return std::nullopt;
}

}  // namespace

std::optional<Finding> lost_finding(const Sites& sites) {
    const census::JobProfile& job = sites.job();
    Amounts lost = sites.sums(census::Breakdown::Lost);
    std::uint64_t total_bytes = 0;
    for (SiteId id = 0; id < sites.size(); ++id) {
        if (!sites[id].is_users || !sites[id].mpi_call.empty()) lost[id] = 0;
        total_bytes += lost[id];
    }
    const std::optional<SiteId> site = sites.heaviest([&](SiteId id) { return lost[id]; });
    if (!site) return std::nullopt;

    census::Figure most;
    for (const census::RankProfile& rank : job.roster.wholes)
        most = merge(most, census::Figure::of(rank.totals.rank,
                                              sites.on_rank(census::Breakdown::Lost, rank.totals.rank)[*site]));
    for (census::BandId id = 0; id < job.catalogue.bands.size(); ++id) {
        const census::Band& band = job.catalogue.bands[id];
        if (band.breakdown == census::Breakdown::Lost && !band.stacks.empty() &&
            sites.of_stack(band.stacks[0]) == *site && job.band_peak_bytes[id].max > most.max)
            most = job.band_peak_bytes[id];
    }
    if (most.max < kLeastLostBytes) return std::nullopt;

    Finding finding{.kind = FindingKind::Unreachable,
                    .headline = fmt::format(
                        "{} made by {} is lost{}: no pointer leads to it.", size_text(lost[*site]), sites[*site].name(),
                        job.rank_count() > 1 ? fmt::format(" over all ranks, {} of it on {}", size_text(most.max),
                                                           rank_text(most.max_rank))
                                             : ""),
                    .cure = "Free each block before its last pointer is overwritten or goes out of scope.",
                    .span = sites[*site].frame->span,
                    .amount = most,
                    .holder = unreachable_root(job)};
    if (total_bytes - lost[*site] >= kLeastLostBytes)
        finding.details.push_back(fmt::format("Other lines lose {}; `mpicensus report --by lost` lists them.",
                                              size_text(total_bytes - lost[*site])));
    return finding;
}

}  // namespace mc::report
