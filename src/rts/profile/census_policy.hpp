// When to force a census, and when to add the retainer pass to one. It reads no clock: times are passed in.
#pragma once

#include <cstdint>

#include "rts/options.hpp"

namespace mc::rts {

// A census needs a major collection, so one is forced when the heap may have passed its peak by a quarter, or when the
// sampling interval is over. Forced collections and retainer passes back off while they have taken more than a tenth of
// the run, except that:
//   - a heap that has doubled, which the collector notices by itself, always gets the retainer pass;
//   - a heap that is growing is followed closely while a census takes only a few milliseconds;
//   - what the user asked for with -i or -hr is always done.
class CensusPolicy {
public:
    explicit CensusPolicy(const Options& options) : options_(options) {}

    // `heap_bytes` is an upper bound on the live bytes. Times are since the start of the run.
    bool wants_census(std::uint64_t now_ns, std::uint64_t heap_bytes) const;
    bool wants_retainers(std::uint64_t now_ns, std::uint64_t live_bytes) const;

    struct Outcome {
        std::uint64_t start_ns;  // Of the collection if it was forced, else of the census.
        std::uint64_t end_ns;
        std::uint64_t live_bytes;
        bool found_retainers;
    };
    void note(const Outcome& outcome);

private:
    bool is_within_budget(std::uint64_t now_ns) const;
    bool is_sample_due(std::uint64_t now_ns) const;

    const Options& options_;
    std::uint64_t spent_ns_ = 0;
    std::uint64_t last_end_ns_ = 0;
    std::uint64_t peak_bytes_ = 0;
    std::uint64_t retainer_peak_bytes_ = 0;
    bool is_growing_cheaply_ = true;
};

}  // namespace mc::rts
