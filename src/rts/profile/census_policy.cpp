#include "rts/profile/census_policy.hpp"

#include <algorithm>

namespace mc::rts {
namespace {

constexpr std::uint64_t kDefaultIntervalNs = 100'000'000;
constexpr std::uint64_t kBriefPassNs = 10'000'000;
constexpr std::uint64_t kRunTimePerCensusTime = 10;

// Whether `bytes` is above `mark` by at least one part in `parts`.
constexpr bool has_outgrown(std::uint64_t bytes, std::uint64_t mark, std::uint64_t parts) {
    return bytes >= mark + mark / parts;
}

}  // namespace

bool CensusPolicy::wants_census(std::uint64_t now_ns, std::uint64_t heap_bytes) const {
    if (is_sample_due(now_ns)) return true;
    // Against the retainer peak, so that a pass that was put off is made up for.
    if (is_within_budget(now_ns)) return has_outgrown(heap_bytes, retainer_peak_bytes_, 4);
    return is_growing_cheaply_ && has_outgrown(heap_bytes, peak_bytes_, 4);
}

bool CensusPolicy::wants_retainers(std::uint64_t now_ns, std::uint64_t live_bytes) const {
    if (options_.sample_retainers || has_outgrown(live_bytes, retainer_peak_bytes_, 1)) return true;
    return (is_growing_cheaply_ || is_within_budget(now_ns)) && has_outgrown(live_bytes, retainer_peak_bytes_, 32);
}

void CensusPolicy::note(const Outcome& outcome) {
    const std::uint64_t cost_ns = outcome.end_ns - outcome.start_ns;
    is_growing_cheaply_ = cost_ns < kBriefPassNs && has_outgrown(outcome.live_bytes, peak_bytes_, 32);
    if (!is_growing_cheaply_) spent_ns_ += cost_ns;
    last_end_ns_ = outcome.end_ns;
    peak_bytes_ = std::max(peak_bytes_, outcome.live_bytes);
    if (outcome.found_retainers) retainer_peak_bytes_ = std::max(retainer_peak_bytes_, outcome.live_bytes);
}

bool CensusPolicy::is_within_budget(std::uint64_t now_ns) const {
    return spent_ns_ <= kBriefPassNs + now_ns / kRunTimePerCensusTime;
}

// The interval runs from the end of a census, so the program advances however slow censuses are.
bool CensusPolicy::is_sample_due(std::uint64_t now_ns) const {
    const std::uint64_t waited_ns = now_ns - last_end_ns_;
    if (options_.census_interval_nanoseconds) return waited_ns >= *options_.census_interval_nanoseconds;
    return options_.sample_heap && waited_ns >= kDefaultIntervalNs && is_within_budget(now_ns);
}

}  // namespace mc::rts
