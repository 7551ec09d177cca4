// When to force a census, and which passes to add to one. It reads no clock: times are passed in.
#pragma once

#include <cstdint>
#include <optional>

#include "rts/options.hpp"

namespace mc::rts {

// A census needs a major collection, so one is forced when the heap may have passed its peak by a quarter, or when the
// sampling interval is over. A new peak gets the deep pass, which costs several times as much. Both are put off while
// they would take more than their share of the run, except that:
//   - a small heap that is growing is followed closely, so that even a short run has its peak;
//   - a heap that is far beyond its last deep pass always gets another;
//   - what the user asked for with -i or -hr is always done;
//   - under --census-every no decision looks at the clock, so that runs can be repeated.
//
// A peak is first seen while it is being built, and held by its builder. So once the program has allocated twice as
// much again it gets a second look. If the heap has settled by then, a deep pass shows who was left holding it. A
// program that asks for a collection is between two phases, so its heap counts as settled too.
class CensusPolicy {
public:
    explicit CensusPolicy(const Options& options) : options_(options) {}

    // Adding up allocation takes time, so it need only be noted at a census and while this holds.
    bool counts_allocation() const { return options_.census_every_bytes || second_look_at_bytes_; }
    void note_allocation(std::uint64_t allocated_bytes) { allocated_bytes_ = allocated_bytes; }

    void note_rest() { is_at_rest_ = true; }  // Until the next census.

    // `heap_bytes` is an upper bound on the live bytes. Times are since the start of the run.
    bool wants_census(std::uint64_t now_ns, std::uint64_t heap_bytes) const;

    struct Passes {
        bool retainer_sets = false;
        bool dominators = false;
    };
    Passes passes_for(std::uint64_t now_ns, std::uint64_t live_bytes) const;

    struct Outcome {
        std::uint64_t start_ns = 0;  // Of the collection if it was forced, else of the census.
        std::uint64_t end_ns = 0;
        std::uint64_t live_bytes = 0;
        Passes passes;
    };
    void note(const Outcome& outcome);

private:
    bool can_afford(std::uint64_t now_ns, std::uint64_t cost_ns) const;
    bool can_afford_deep_pass(std::uint64_t now_ns, std::uint64_t live_bytes) const;
    bool is_sample_due(std::uint64_t now_ns) const;
    bool is_second_look_due(std::uint64_t now_ns) const;
    bool has_settled(std::uint64_t now_ns, std::uint64_t live_bytes) const;
    void plan_second_look(const Outcome& outcome);

    const Options& options_;
    std::uint64_t spent_ns_ = 0;
    std::uint64_t last_end_ns_ = 0;
    std::uint64_t peak_bytes_ = 0;
    std::uint64_t deep_peak_bytes_ = 0;
    std::uint64_t deep_pass_ns_ = 0;     // What the census of that peak took.
    std::uint64_t settled_bytes_ = 0;    // The largest heap that had a deep pass once it had settled.
    std::uint64_t allocated_bytes_ = 0;  // This and the rest are of allocation.
    std::uint64_t allocated_at_census_bytes_ = 0;
    std::uint64_t second_look_wait_bytes_ = 0;
    std::optional<std::uint64_t> second_look_at_bytes_;
    bool is_growing_ = true;
    bool is_at_rest_ = false;
};

}  // namespace mc::rts
