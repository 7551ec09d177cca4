// A backtrace as a value, which outlives the stack that it came from. See Note [Lazy backtraces].
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mc::rts {

// How a frame came to run the one before it.
enum class Relation : std::uint8_t {
    Contains,  // Its code applied that one or contains it.
    Forced,    // It demanded the thunk that the frames before it made.
    Called,    // It applied the closure that the frames before it made.
};

struct BacktraceFrame {
    std::string label;
    std::string module;
    std::string span;  // Of the call where a frame is left to say so, and otherwise of the definition.
    Relation relation = Relation::Contains;

    // Recursion: the `cycle_length` frames that end with this one occur `repeats` times in a row.
    std::uint32_t cycle_length = 1;
    std::uint64_t repeats = 1;
    // Frames that follow this one and were left out, so that no backtrace has more than a few hundred.
    std::uint64_t omitted = 0;

    bool operator==(const BacktraceFrame&) const = default;
};

using Backtrace = std::vector<BacktraceFrame>;  // Innermost first.

}  // namespace mc::rts
