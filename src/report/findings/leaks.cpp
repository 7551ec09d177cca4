#include "report/findings/leaks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "census/profile/regions.hpp"
#include "report/findings/trends.hpp"
#include "report/query/holders.hpp"
#include "report/query/metric.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

constexpr std::uint64_t kLeastLeakBytes = 10'000'000;
constexpr double kLeastLeakPercent = 10;  // Of what the rank has at its end.
constexpr std::size_t kLeastSteps = 5;
constexpr std::uint64_t kLeastRiseNanoseconds = 500'000'000;  // Many a program builds its data quickly, and ends.

// What a program frees in the end may be data that it built on purpose, so that must grow for most of the run.
bool lasts_to_the_end(const Rise& rise, std::uint64_t end_ns, bool is_unfreed) {
    const std::uint64_t after_ns = end_ns - std::min(end_ns, rise.end_ns);
    if (rise.nanoseconds() < kLeastRiseNanoseconds) return false;
    if (is_unfreed) return after_ns <= rise.nanoseconds() && rise.nanoseconds() >= end_ns / 10;
    return after_ns <= rise.nanoseconds() / 2 && rise.nanoseconds() >= end_ns / 2;
}

bool is_programs_own(const Site& site) {
    return site.is_call() && (site.region != census::region::kMpi || site.mpi_call == "MPI_Alloc_mem");
}

class LeakSearch {
public:
    explicit LeakSearch(const Sites& sites) : sites_(sites) {}

    void look_at(const census::RankProfile& rank) {
        const Amounts unfreed = sites_.on_rank(census::Breakdown::Unfreed, rank.totals.rank);
        const bool has_finished = std::ranges::max(unfreed) > 0;
        for (const auto& [id, bytes] : sites_.history(&rank)) {
            if (const std::optional<Rise> rise = steady_rise(rank.timeline, bytes))
                offer(id, rank.totals, *rise, has_finished ? unfreed[id] : bytes.back());
        }
    }

    // Only the sum over ranks has the history of those that were not kept whole.
    void look_at_the_rest() {
        const census::JobProfile& job = sites_.job();
        std::vector<census::Figure> unfreed(sites_.size());
        for (census::BandId id = 0; id < job.catalogue.bands.size(); ++id) {
            const census::Band& band = job.catalogue.bands[id];
            if (band.breakdown != census::Breakdown::Unfreed || band.stacks.empty()) continue;
            census::Figure& figure = unfreed[sites_.of_stack(band.stacks[0])];
            if (job.band_peak_bytes[id].max > figure.max) figure = job.band_peak_bytes[id];
        }
        const std::vector<census::Figure> blocks = sites_.figures(census::kAllocations);
        for (const auto& [id, bytes] : sites_.history(nullptr)) {
            const census::Figure& left = unfreed[id];
            // Ranks that each take one block, in turn, make the sum rise too.
            if (left.max == 0 || sites_.whole(left.max_rank) != nullptr || blocks[id].max < kLeastSteps) continue;
            if (const std::optional<Rise> rise = steady_rise(job.timeline, bytes))
                offer(id, rank_totals(job, left.max_rank), {left.max, rise->start_ns, rise->end_ns}, left.max);
        }
    }

    std::optional<Finding> largest() && { return std::move(largest_); }

private:
    void offer(SiteId id, const census::RankTotals& rank, const Rise& rise, std::uint64_t unfreed_bytes) {
        const census::JobProfile& job = sites_.job();
        const bool is_unfreed = unfreed_bytes >= rise.bytes / 4 * 3;
        const census::Figure bytes = census::Figure::of(rank.rank, std::max(rise.bytes, unfreed_bytes));
        const std::uint64_t last_bytes = rank.counters[census::counter::kLastResidentBytes];
        const std::uint64_t whole_bytes = is_unfreed && last_bytes > 0 ? last_bytes : rank.metrics[census::kResident];
        if (!is_programs_own(sites_[id]) || !lasts_to_the_end(rise, rank.end_nanoseconds, is_unfreed)) return;
        if (bytes.max < kLeastLeakBytes || percent(bytes.max, whole_bytes) < kLeastLeakPercent) return;
        if (largest_ && largest_->amount.max >= bytes.max) return;
        largest_ = {.kind = FindingKind::SteadyGrowth,
                    .headline = fmt::format("What {} makes grows steadily, to {} after {}{}.", sites_[id].name(),
                                            most_text(job, bytes), duration_text(rise.end_ns),
                                            is_unfreed ? ", and is never freed" : ""),
                    .cure = growth_cure(job),
                    .span = sites_[id].frame->span,
                    .amount = bytes};
    }

    const Sites& sites_;
    std::optional<Finding> largest_;
};

}  // namespace

std::optional<Rise> steady_rise(const std::vector<census::Census>& timeline, const Amounts& bytes) {
    const std::uint64_t top = std::ranges::max(bytes);
    const auto first_with = [&](std::uint64_t least) {
        return static_cast<std::size_t>(std::ranges::find_if(bytes, [&](std::uint64_t each) { return each >= least; }) -
                                        bytes.begin());
    };
    const std::size_t first = first_with(1);
    const std::size_t last = first_with(top - top / 100);  // Sampling makes a level line waver.
    if (top == 0 || first >= last) return std::nullopt;

    const Rise rise{top, timeline[first].time_nanoseconds, timeline[last].time_nanoseconds};
    std::uint64_t highest = bytes[first];
    std::uint64_t half_way = 0;
    std::size_t steps = 0;
    for (std::size_t moment = first; moment <= last; ++moment) {
        if (bytes[moment] + top / 10 < highest) return std::nullopt;
        if (bytes[moment] > highest + top / 100) {
            ++steps;
            highest = bytes[moment];
        }
        if (timeline[moment].time_nanoseconds <= rise.start_ns + rise.nanoseconds() / 2) half_way = bytes[moment];
    }
    const double progress = percent(half_way - std::min(half_way, bytes[first]), top - bytes[first]);
    const bool is_steady = steps >= kLeastSteps && progress >= 15 && progress <= 80 && bytes[first] <= top / 4 * 3;
    return is_steady ? std::optional(rise) : std::nullopt;
}

std::optional<Finding> leak_finding(const Sites& sites) {
    LeakSearch search(sites);
    for (const census::RankProfile& rank : sites.job().roster.wholes) search.look_at(rank);
    if (!sites.job().has_every_rank_whole()) search.look_at_the_rest();
    return std::move(search).largest();
}

}  // namespace mc::report
