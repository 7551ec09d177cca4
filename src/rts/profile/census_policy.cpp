#include "rts/profile/census_policy.hpp"

#include <algorithm>

#include "census/profile/recorder.hpp"

namespace mc::rts {
namespace {

constexpr std::uint64_t kDefaultIntervalNs = 100'000'000;
constexpr std::uint64_t kBriefPassNs = 10'000'000;
constexpr std::uint64_t kRunTimePerCensusTime = 10;

constexpr std::uint64_t kLeastSecondLookBytes = 500'000;    // A smaller heap is not worth one,
constexpr std::uint64_t kFreeSecondLookBytes = 16'000'000;  // and up to this it does not wait for the budget.

// Whether `bytes` is above `mark` by at least one part in `parts`.
constexpr bool has_outgrown(std::uint64_t bytes, std::uint64_t mark, std::uint64_t parts) {
    return bytes >= mark + mark / parts;
}

}  // namespace

bool CensusPolicy::wants_census(std::uint64_t now_ns, std::uint64_t heap_bytes) const {
    if (is_sample_due(now_ns) || is_second_look_due(now_ns)) return true;
    // Against the peak of the deep pass, so that one that was put off is made up for.
    if (is_within_budget(now_ns)) return has_outgrown(heap_bytes, deep_peak_bytes_, 4);
    return is_growing_cheaply_ && has_outgrown(heap_bytes, peak_bytes_, 4);
}

CensusPolicy::Passes CensusPolicy::passes_for(std::uint64_t now_ns, std::uint64_t live_bytes) const {
    if (is_new_peak(now_ns, live_bytes)) return {true, true};
    return {options_.sample_retainers,
            is_second_look_due(now_ns) && census::is_near_peak(live_bytes, deep_peak_bytes_)};
}

void CensusPolicy::note(const Outcome& outcome) {
    plan_second_look(outcome);
    const std::uint64_t cost_ns = outcome.end_ns - outcome.start_ns;
    is_growing_cheaply_ = cost_ns < kBriefPassNs && has_outgrown(outcome.live_bytes, peak_bytes_, 32);
    if (!is_growing_cheaply_) spent_ns_ += cost_ns;
    last_end_ns_ = outcome.end_ns;
    allocated_at_census_bytes_ = allocated_bytes_;
    peak_bytes_ = std::max(peak_bytes_, outcome.live_bytes);
    if (outcome.passes.dominators) deep_peak_bytes_ = std::max(deep_peak_bytes_, outcome.live_bytes);
}

// Each second look that finds the heap still growing doubles the wait for the next, so a slow leak gets few.
void CensusPolicy::plan_second_look(const Outcome& outcome) {
    const bool was_one = is_second_look_due(outcome.start_ns);
    if (was_one) second_look_at_bytes_.reset();
    const bool has_grown = outcome.passes.dominators && has_outgrown(outcome.live_bytes, deep_peak_bytes_, 32);
    if (!has_grown || outcome.live_bytes < kLeastSecondLookBytes) return;
    second_look_wait_bytes_ = 2 * std::max(outcome.live_bytes, was_one ? second_look_wait_bytes_ : 0);
    second_look_at_bytes_ = allocated_bytes_ + second_look_wait_bytes_;
}

bool CensusPolicy::is_within_budget(std::uint64_t now_ns) const {
    return options_.census_every_bytes || spent_ns_ <= kBriefPassNs + now_ns / kRunTimePerCensusTime;
}

// The interval runs from the end of a census, so the program advances however slow censuses are.
bool CensusPolicy::is_sample_due(std::uint64_t now_ns) const {
    const std::optional<std::uint64_t>& period = options_.census_every_bytes;
    if (period && allocated_bytes_ / *period > allocated_at_census_bytes_ / *period) return true;
    const std::uint64_t waited_ns = now_ns - last_end_ns_;
    if (options_.census_interval_nanoseconds) return waited_ns >= *options_.census_interval_nanoseconds;
    return options_.sample_heap && !period && waited_ns >= kDefaultIntervalNs && is_within_budget(now_ns);
}

bool CensusPolicy::is_second_look_due(std::uint64_t now_ns) const {
    return second_look_at_bytes_ && allocated_bytes_ >= *second_look_at_bytes_ &&
           (deep_peak_bytes_ <= kFreeSecondLookBytes || is_within_budget(now_ns));
}

bool CensusPolicy::is_new_peak(std::uint64_t now_ns, std::uint64_t live_bytes) const {
    if (has_outgrown(live_bytes, deep_peak_bytes_, 1)) return true;
    return (is_growing_cheaply_ || is_within_budget(now_ns)) && has_outgrown(live_bytes, deep_peak_bytes_, 32);
}

}  // namespace mc::rts
