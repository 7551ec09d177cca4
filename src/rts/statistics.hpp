// The counters behind `-s`. What was allocated is counted by stack: see CostCentreStacks::allocated_bytes.
#pragma once

#include <atomic>
#include <cstdint>

namespace mc::rts {

enum class Collection : std::uint8_t { Minor, Major };

struct CollectionStatistics {
    std::uint64_t count = 0;
    std::uint64_t copied_bytes = 0;
    std::uint64_t wall_ns = 0;
    std::uint64_t longest_pause_ns = 0;
};

// What the machine is doing. Ticks go to the current cost-centre stack only while it is running the program.
enum class Activity : std::uint8_t { Running, Collecting, Observing, Idle };

struct Statistics {
    CollectionStatistics minor;
    CollectionStatistics major;

    // Sizes of the heap after a collection. All but the last leave out stack chunks.
    std::uint64_t live_bytes = 0;       // After the latest major one.
    std::uint64_t max_live_bytes = 0;   // After any major one.
    std::uint64_t max_heap_bytes = 0;   // After any at all, so with old garbage: a bound on what was ever live then.
    std::uint64_t max_stack_bytes = 0;  // Of the stack chunks, after any major one.

    std::uint64_t wakeups = 0;  // Of forked threads that waited for another thread.

    std::atomic<Activity> activity = Activity::Idle;
    std::atomic<std::uint64_t> collecting_ticks = 0;
    std::atomic<std::uint64_t> observing_ticks = 0;
    std::atomic<std::uint64_t> idle_ticks = 0;
};

}  // namespace mc::rts
