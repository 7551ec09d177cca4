// The part of the shared state for scans of a Python program's objects. See Note [Reading objects from outside].
#pragma once

#include <array>
#include <cstdint>

namespace mc::native {

// A word of the process that changes when a frame has passed on what it holds. See Note [When objects have names].
struct WatchedWord {
    std::uintptr_t address;  // 0 in an unused entry.
    std::uint32_t value;
};

struct ObjectScans {
    // The process writes these before each scan.
    int minor_version;  // 0 unless an interpreter has its objects in order.
    std::uintptr_t type_of_types;
    std::uintptr_t interpreter;
    std::uintptr_t first_thread_state;
    bool is_dropping;  // From a peak.

    // The monitor writes these before it replies.
    std::uint64_t growth_bytes;  // That make another scan worth its time.
    std::uint64_t margin_bytes;  // A smaller change is of no account.
    std::array<WatchedWord, 8> watches;
};

}  // namespace mc::native
