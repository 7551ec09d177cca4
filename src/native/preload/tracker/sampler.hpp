// Which allocations are recorded, and for how many bytes each then stands.
#pragma once

#include <cstddef>
#include <cstdint>

#include "native/preload/signal_safe/state.hpp"

namespace mc::native {

// Note [Sampling]
// Lay a thread's small blocks end to end, cut that line into strata of one interval, and pick one byte at random in
// each. A block stands for one interval for each picked byte in it, so on average for its own size, whatever the
// pattern of the program's allocations. That never varies more than picking every byte independently would, and varies
// far less for a stack that allocates in runs. A block of two intervals or more is always recorded, as itself.
//
// A stack that holds B bytes thus has a standard error of at most sqrt(interval / B) of itself.

// The common case: says that the block has no picked byte, and moves past it.
inline bool passes_over(ThreadState& thread, std::size_t bytes) {
    if (bytes >= thread.bytes_to_sample) [[unlikely]]
        return false;
    thread.bytes_to_sample -= bytes;
    return true;
}

inline void pick_in_next_stratum(ThreadState& thread, std::uint64_t interval) {
    std::uint64_t mixed = thread.random += 0x9E3779B97F4A7C15;  // SplitMix64.
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    const std::uint64_t picked = 1 + ((mixed >> 32) * interval >> 32);
    thread.bytes_to_sample += thread.rest_of_stratum + picked;
    thread.rest_of_stratum = interval - picked;
}

// For a block that was not passed over. It is 0 only for a thread's first, when no byte had been picked yet.
inline std::uint64_t sampled_bytes(ThreadState& thread, std::size_t bytes, std::uint64_t interval) {
    if (bytes >= 2 * interval) return bytes;
    if (thread.bytes_to_sample == 0) pick_in_next_stratum(thread, interval);
    std::uint64_t weight = 0;
    for (; !passes_over(thread, bytes); weight += interval) pick_in_next_stratum(thread, interval);
    return weight;
}

}  // namespace mc::native
