// Divides the most memory that the rank had resident into regions.
//
// The total, the files and the shared segments are the kernel's figures. The heap is that of the nearest census, and
// the rest of what the collector holds is the allocator's.
#pragma once

#include <cstdint>
#include <vector>

#include "census/heap/tally.hpp"
#include "census/profile/recorder.hpp"
#include "mpl/resident_memory.hpp"
#include "rts/machine/machine.hpp"

namespace mc::rts {

class ResidentPeak {
public:
    // Before the program runs, when all memory but files and segments is ours.
    explicit ResidentPeak(const Machine& machine);

    // At a census, before its passes.
    void note_census(const census::Tally& tally, std::uint64_t copy_bytes);
    // Any rise since the last note was the program's doing, or ours.
    void note_running() { add_rise(parts_.allocator); }
    void note_passes() { pass_bytes_ += add_rise(parts_.ours); }

    // By node. The rest is on the runtime's own stacks, which have none.
    const std::vector<std::uint64_t>& live_bytes() const { return live_by_node_; }
    void add_the_rest(std::vector<std::uint64_t>& by_profile_stack) const;
    void add_regions(std::vector<census::Reading>& readings) const;

private:
    struct Parts {
        std::uint64_t heap = 0;
        std::uint64_t counted_stacks = 0;  // Those that the census has.
        std::uint64_t uncounted_stacks = 0;
        std::uint64_t allocator = 0;
        std::uint64_t files = 0;
        std::uint64_t segments = 0;
        std::uint64_t ours = 0;
        std::uint64_t other = 0;
    };

    std::uint64_t add_rise(std::uint64_t& part);
    void divide(const mpl::ResidentMemory& memory, const census::Tally& tally, std::uint64_t copy_bytes);

    const Machine& machine_;
    std::uint64_t start_bytes_ = 0;  // The compiler's, the program's code, and what MPI took to start.
    std::uint64_t pass_bytes_ = 0;   // By which passes have raised the peak.
    std::uint64_t total_bytes_ = 0;
    Parts parts_;
    std::vector<std::uint64_t> live_by_node_;
};

}  // namespace mc::rts
