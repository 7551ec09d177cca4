#include "rts/profile/census_policy.hpp"

#include <algorithm>

#include "census/profile/recorder.hpp"

namespace mc::rts {
namespace {

constexpr std::uint64_t kDefaultIntervalNs = 100'000'000;

// The share of the run. With these, `bench/haskell --peer no-census` measures what censuses cost.
constexpr std::uint64_t kGraceNs = 10'000'000;
constexpr std::uint64_t kRunTimePerCensusTime = 16;

constexpr std::uint64_t kTinyHeapBytes = 500'000;  // Its deep pass takes no time, and it is not worth a second look.
constexpr std::uint64_t kSmallHeapBytes = 4'000'000;
constexpr std::uint64_t kLargeHeapBytes = 32'000'000;  // From here, memory matters more than the time to explain it.

// Whether `bytes` is above `mark` by at least one part in `parts`.
constexpr bool has_outgrown(std::uint64_t bytes, std::uint64_t mark, std::uint64_t parts) {
    return bytes >= mark + mark / parts;
}

constexpr bool is_far_beyond(std::uint64_t bytes, std::uint64_t deep_peak_bytes) {
    return bytes >= deep_peak_bytes * (bytes < kTinyHeapBytes || bytes >= kLargeHeapBytes ? 2 : 4);
}

}  // namespace

bool CensusPolicy::wants_census(std::uint64_t now_ns, std::uint64_t heap_bytes) const {
    if (is_sample_due(now_ns) || is_second_look_due(now_ns)) return true;
    if (has_outgrown(heap_bytes, peak_bytes_, 4))
        return (is_growing_ && peak_bytes_ < kSmallHeapBytes) || can_afford(now_ns, 0);
    // To make up for a deep pass that was put off.
    return has_outgrown(heap_bytes, deep_peak_bytes_, 4) && can_afford_deep_pass(now_ns, heap_bytes);
}

CensusPolicy::Passes CensusPolicy::passes_for(std::uint64_t now_ns, std::uint64_t live_bytes) const {
    const bool is_new_peak = has_outgrown(live_bytes, deep_peak_bytes_, 32);
    const bool is_deep = is_far_beyond(live_bytes, deep_peak_bytes_) || has_settled(now_ns, live_bytes) ||
                         (is_new_peak && can_afford_deep_pass(now_ns, live_bytes));
    return {options_.sample_retainers || (is_deep && is_new_peak), is_deep};
}

void CensusPolicy::note(const Outcome& outcome) {
    if (has_settled(outcome.start_ns, outcome.live_bytes))
        settled_bytes_ = std::max(settled_bytes_, outcome.live_bytes);
    is_at_rest_ = false;
    is_growing_ = has_outgrown(outcome.live_bytes, peak_bytes_, 32);
    plan_second_look(outcome);

    spent_ns_ += outcome.end_ns - outcome.start_ns;
    last_end_ns_ = outcome.end_ns;
    allocated_at_census_bytes_ = allocated_bytes_;
    peak_bytes_ = std::max(peak_bytes_, outcome.live_bytes);
    if (outcome.passes.dominators && outcome.live_bytes >= deep_peak_bytes_) {
        deep_peak_bytes_ = outcome.live_bytes;
        deep_pass_ns_ = outcome.end_ns - outcome.start_ns;
    }
}

// Each second look that finds the heap still growing doubles the wait for the next, so a slow leak gets few.
void CensusPolicy::plan_second_look(const Outcome& outcome) {
    const bool was_one = is_second_look_due(outcome.start_ns);
    if (was_one) second_look_at_bytes_.reset();
    if (!is_growing_ || outcome.live_bytes < kTinyHeapBytes) return;
    second_look_wait_bytes_ = std::max(2 * outcome.live_bytes, second_look_wait_bytes_ * (was_one ? 2 : 1));
    second_look_at_bytes_ = allocated_bytes_ + second_look_wait_bytes_;
}

bool CensusPolicy::can_afford(std::uint64_t now_ns, std::uint64_t cost_ns) const {
    return options_.census_every_bytes || spent_ns_ + cost_ns <= kGraceNs + now_ns / kRunTimePerCensusTime;
}

// A tiny heap's time is mostly the same whatever its size, so it is not scaled up from.
bool CensusPolicy::can_afford_deep_pass(std::uint64_t now_ns, std::uint64_t live_bytes) const {
    const double growth =
        static_cast<double>(live_bytes) / static_cast<double>(std::max(deep_peak_bytes_, kTinyHeapBytes));
    return can_afford(now_ns, static_cast<std::uint64_t>(static_cast<double>(deep_pass_ns_) * std::max(growth, 1.0)));
}

// The interval runs from the end of a census, so the program advances however slow censuses are.
bool CensusPolicy::is_sample_due(std::uint64_t now_ns) const {
    const std::optional<std::uint64_t>& period = options_.census_every_bytes;
    if (period && allocated_bytes_ / *period > allocated_at_census_bytes_ / *period) return true;
    const std::uint64_t waited_ns = now_ns - last_end_ns_;
    if (options_.census_interval_nanoseconds) return waited_ns >= *options_.census_interval_nanoseconds;
    return options_.sample_heap && !period && waited_ns >= kDefaultIntervalNs && can_afford(now_ns, 0);
}

bool CensusPolicy::is_second_look_due(std::uint64_t now_ns) const {
    return second_look_at_bytes_ && allocated_bytes_ >= *second_look_at_bytes_ &&
           (peak_bytes_ < kLargeHeapBytes || can_afford(now_ns, 0));
}

// At a size that has not been explained in that state yet.
bool CensusPolicy::has_settled(std::uint64_t now_ns, std::uint64_t live_bytes) const {
    const bool is_still = is_at_rest_ || (is_second_look_due(now_ns) && !has_outgrown(live_bytes, peak_bytes_, 32));
    return is_still && census::is_near_peak(live_bytes, peak_bytes_) &&
           (has_outgrown(live_bytes, settled_bytes_, 4) || can_afford_deep_pass(now_ns, live_bytes));
}

}  // namespace mc::rts
