// When to force a major collection, which of them get a census, and which passes to add to that.
//
// Note [Finding the peak]
// What has survived collections, garbage included, bounds the live bytes from above. Whenever that bound comes near a
// quarter above the peak, a major collection measures them, so the peak is at least 80% of what was live at any
// collection, or in a long run within 250 kB of it. Only -i and -h look at the clock, so a program with one thread has
// the same censuses in every run.
//
// A census becomes the peak only with a deep pass, so that every breakdown describes one moment. That costs several
// major collections. A small heap is copied instead, and only the last copy gets the pass. A large one that is a little
// above the peak gets no census, unless one was asked for.
//
// A peak is first seen while it is being built, and held by its builder. So when censuses stop coming, more follow at
// doubling gaps. If the heap has settled near its peak, another deep pass shows who was left holding it. A program that
// asks for a collection is between two phases, so its heap counts as settled too.
//
// A chain of thunks is longest when it is forced, but by then only the stack holds it. So the census before stays the
// peak, if it is close enough.
#pragma once

#include <cstdint>
#include <optional>

#include "rts/options.hpp"

namespace mc::rts {

class CensusPolicy {
public:
    explicit CensusPolicy(const Options& options) : options_(options) {}

    struct HeapState {
        std::uint64_t now_ns = 0;  // Since the start of the run.
        std::uint64_t allocated_bytes = 0;
        std::uint64_t bytes = 0;         // Live after a major collection, and otherwise a bound on that.
        std::uint64_t traced_bytes = 0;  // What a pass over the heap costs: large byte arrays count for little.

        // Of the large objects that were allocated since the last collection.
        std::uint64_t new_large_bytes = 0;
        std::uint64_t largest_new_bytes = 0;

        bool is_forcing_chain = false;  // Of thunks that a census has counted. Known only after a major collection.
    };

    struct Passes {
        bool retainer_sets = false;
        bool dominators = false;

        bool any() const { return retainer_sets || dominators; }
    };

    struct Plan {
        Passes now;
        Passes later;  // On a copy of the heap.
    };

    // Before a minor collection, and just after one.
    bool wants_major(const HeapState& heap) const;
    bool may_have_new_peak(const HeapState& heap);

    // The program has asked for the next major collection.
    void note_request() { is_requested_ = true; }

    // After each major collection. Nothing if it gets no census.
    std::optional<Plan> plan_census(const HeapState& heap, bool can_copy);
    void note_end_of_census(std::uint64_t now_ns) { census_end_ns_ = now_ns; }

    // Whether a copy has been kept for so long that its passes are cheap beside the run.
    bool are_later_passes_due(std::uint64_t allocated_bytes) const { return allocated_bytes >= later_passes_at_bytes_; }

private:
    bool is_sample_due(const HeapState& heap) const;
    bool is_follow_up_due(const HeapState& heap) const;
    bool is_regular_census_due(const HeapState& heap) const;
    bool has_notable_large_object(const HeapState& heap) const;
    bool is_far_above_peak(std::uint64_t bytes) const;
    bool would_hide_holder(const HeapState& heap) const;
    bool is_worth_explaining(const HeapState& heap, bool can_copy) const;
    bool has_settled(const HeapState& heap) const;
    std::optional<Plan> choose_plan(const HeapState& heap, bool can_copy);
    void plan_follow_up(const HeapState& heap);

    const Options& options_;
    std::uint64_t peak_bytes_ = 0;     // The largest census with a deep pass.
    std::uint64_t settled_bytes_ = 0;  // The largest heap that had a deep pass once it had settled.
    std::uint64_t latest_bytes_ = 0;   // After the latest collection,
    std::uint64_t growth_bytes_ = 0;   // and what the next is expected to add.
    std::uint64_t largest_object_bytes_ = 0;
    std::uint32_t passed_over_count_ = 0;  // Heaps above the peak that got no census.
    std::uint64_t major_count_ = 0;
    std::uint64_t census_end_ns_ = 0;
    bool is_requested_ = false;

    // Amounts of allocation.
    std::uint64_t collected_at_bytes_ = 0;
    std::uint64_t census_at_bytes_ = 0;
    std::uint64_t follow_up_at_bytes_ = UINT64_MAX;
    std::uint64_t settles_at_bytes_ = UINT64_MAX;
    std::uint64_t later_passes_at_bytes_ = UINT64_MAX;
};

}  // namespace mc::rts
