#include "rts/profile/census_policy.hpp"

#include <algorithm>

#include "census/profile/recorder.hpp"

namespace mc::rts {
namespace {

constexpr std::uint64_t kDefaultIntervalNs = 100'000'000;

// Below this a heap is not worth a second look, and a census costs much the same whatever its size.
constexpr std::uint64_t kTinyHeapBytes = 500'000;

// After this many major collections, a peak may be short by half a tiny heap. Otherwise one of some kilobytes has one
// at every turn of the nursery; see bench/programs/integers.
constexpr std::uint64_t kExactCollections = 256;

// Major collections that together cost about as much as a deep pass.
constexpr std::uint32_t kMostPassedOver = 8;

// Allocating this many bytes takes some twenty times as long as marking one, and as a deep pass over one.
constexpr std::uint64_t kAllocationPerMarkedByte = 64;
constexpr std::uint64_t kAllocationPerExplainedByte = 512;

// Whether `bytes` is above `mark` by more than one part in `parts`.
constexpr bool has_outgrown(std::uint64_t bytes, std::uint64_t mark, std::uint64_t parts) {
    return bytes > mark + mark / parts;
}

}  // namespace

// It looks two collections ahead, since the program may drop its data or end before the next one. It also foresees
// `may_have_new_peak`: a major collection straight after a minor one promotes all that is alive, however young.
bool CensusPolicy::wants_major(const HeapState& heap) const {
    const std::uint64_t margin_bytes = std::max(growth_bytes_, peak_bytes_ / 32 + growth_bytes_ / 2);
    return is_sample_due(heap) || is_follow_up_due(heap) || peak_bytes_ == 0 ||
           is_far_above_peak(heap.bytes + growth_bytes_ + margin_bytes);
}

// The 32nd part is a margin for what becomes live between two collections.
bool CensusPolicy::may_have_new_peak(const HeapState& heap) {
    const std::uint64_t added_bytes = heap.bytes - std::min(heap.bytes, latest_bytes_ + heap.new_large_bytes);
    growth_bytes_ = std::min(added_bytes, heap.allocated_bytes - collected_at_bytes_);
    latest_bytes_ = heap.bytes;
    collected_at_bytes_ = heap.allocated_bytes;
    return is_far_above_peak(heap.bytes + peak_bytes_ / 32) ||
           (heap.bytes > peak_bytes_ && has_notable_large_object(heap));
}

std::optional<CensusPolicy::Plan> CensusPolicy::plan_census(const HeapState& heap, bool can_copy) {
    const std::optional<Plan> plan = choose_plan(heap, can_copy);
    if (heap.allocated_bytes > collected_at_bytes_) {
        const std::uint64_t added_bytes = heap.bytes - std::min(heap.bytes, latest_bytes_ + heap.new_large_bytes);
        growth_bytes_ = std::max(added_bytes, growth_bytes_ / 2);
    }
    latest_bytes_ = heap.bytes;
    collected_at_bytes_ = heap.allocated_bytes;
    is_requested_ = false;
    ++major_count_;
    if (!plan) return plan;

    plan_follow_up(heap);
    census_at_bytes_ = heap.allocated_bytes;
    if (plan->later.any())
        later_passes_at_bytes_ = heap.allocated_bytes + kAllocationPerExplainedByte * heap.traced_bytes;
    if ((plan->now.dominators || plan->later.dominators) && heap.bytes > peak_bytes_) {
        peak_bytes_ = heap.bytes;
        largest_object_bytes_ = std::max(largest_object_bytes_, heap.largest_new_bytes);
        passed_over_count_ = 0;
        settles_at_bytes_ = follow_up_at_bytes_;
    }
    return plan;
}

std::optional<CensusPolicy::Plan> CensusPolicy::choose_plan(const HeapState& heap, bool can_copy) {
    const bool is_asked_for = is_requested_ || is_sample_due(heap);
    const bool is_higher = heap.bytes > peak_bytes_;
    const bool may_explain = is_asked_for || !would_hide_holder(heap);
    const bool is_settled = may_explain && has_settled(heap);
    const bool is_peak = may_explain && is_higher && (is_settled || is_worth_explaining(heap, can_copy));
    if (is_higher && !is_peak) ++passed_over_count_;
    if (!is_peak && !is_settled && !is_asked_for && (is_higher || !is_regular_census_due(heap))) return std::nullopt;
    if (is_settled || (is_requested_ && is_peak)) settled_bytes_ = heap.bytes;

    Plan plan;
    (can_copy ? plan.later : plan.now) = {is_peak || is_settled, is_peak || is_settled};
    if (options_.sample_retainers) {
        plan.now.retainer_sets = true;
        plan.later.retainer_sets = false;
    }
    return plan;
}

bool CensusPolicy::is_far_above_peak(std::uint64_t bytes) const {
    const std::uint64_t slack_bytes = major_count_ < kExactCollections ? 0 : kTinyHeapBytes / 2;
    return has_outgrown(bytes, peak_bytes_, 4) && bytes > peak_bytes_ + slack_bytes;
}

bool CensusPolicy::would_hide_holder(const HeapState& heap) const {
    return heap.is_forcing_chain && !has_outgrown(heap.bytes, peak_bytes_, 4) && !has_notable_large_object(heap) &&
           passed_over_count_ < kMostPassedOver;
}

// Of a heap that is above the peak.
bool CensusPolicy::is_worth_explaining(const HeapState& heap, bool can_copy) const {
    if (has_outgrown(heap.bytes, peak_bytes_, 8) || has_notable_large_object(heap) || is_follow_up_due(heap))
        return true;
    if (can_copy || heap.traced_bytes < kTinyHeapBytes) {
        // A few more bytes are not worth the loss of a census that shows who was left holding the rest.
        const bool would_unsettle = !has_outgrown(heap.bytes, settled_bytes_, 32);
        return is_requested_ || is_sample_due(heap) || (is_regular_census_due(heap) && !would_unsettle) ||
               has_outgrown(heap.bytes, peak_bytes_, 32);
    }
    return passed_over_count_ >= kMostPassedOver || (is_requested_ && has_outgrown(heap.bytes, peak_bytes_, 32));
}

// Either filling the new large objects took about as long as a census will, or one of them is most of the heap, or a
// good part of it and the largest so far.
bool CensusPolicy::has_notable_large_object(const HeapState& heap) const {
    if (heap.new_large_bytes > 4 * std::max(heap.traced_bytes, kTinyHeapBytes)) return true;
    if (heap.new_large_bytes > 4 * heap.traced_bytes && heap.largest_new_bytes > heap.bytes / 2) return true;
    return heap.largest_new_bytes > peak_bytes_ / 16 && has_outgrown(heap.largest_new_bytes, largest_object_bytes_, 16);
}

// The interval runs from the end of a census, so the program advances however slow censuses are.
bool CensusPolicy::is_sample_due(const HeapState& heap) const {
    const std::optional<std::uint64_t>& period = options_.census_every_bytes;
    if (period && heap.allocated_bytes / *period > census_at_bytes_ / *period) return true;
    const std::uint64_t waited_ns = heap.now_ns - census_end_ns_;
    if (options_.census_interval_nanoseconds) return waited_ns >= *options_.census_interval_nanoseconds;
    return options_.sample_heap && !period && waited_ns >= kDefaultIntervalNs;
}

bool CensusPolicy::is_follow_up_due(const HeapState& heap) const { return heap.allocated_bytes >= follow_up_at_bytes_; }

// Major collections of a small heap can come at every turn of the nursery, which is more than a timeline can show.
bool CensusPolicy::is_regular_census_due(const HeapState& heap) const {
    const std::uint64_t parts = peak_bytes_ < kTinyHeapBytes ? 8 : 256;
    return is_follow_up_due(heap) || has_outgrown(heap.allocated_bytes, census_at_bytes_, parts);
}

// At a size that has not been explained in that state yet.
bool CensusPolicy::has_settled(const HeapState& heap) const {
    return (is_requested_ || heap.allocated_bytes >= settles_at_bytes_) &&
           census::is_near_peak(heap.bytes, peak_bytes_) && !has_outgrown(heap.bytes, peak_bytes_, 32) &&
           has_outgrown(heap.bytes, settled_bytes_, 4);
}

// A heap that grows steadily has its next census before this one is due.
void CensusPolicy::plan_follow_up(const HeapState& heap) {
    const std::uint64_t cost_bytes = std::max(heap.traced_bytes, kTinyHeapBytes);
    const std::uint64_t longest_bytes = std::max(kAllocationPerMarkedByte * cost_bytes, heap.allocated_bytes / 16);
    const std::uint64_t gap_bytes =
        std::clamp(2 * (heap.allocated_bytes - census_at_bytes_), 2 * cost_bytes, longest_bytes);
    follow_up_at_bytes_ = heap.bytes < kTinyHeapBytes ? UINT64_MAX : heap.allocated_bytes + gap_bytes;
}

}  // namespace mc::rts
