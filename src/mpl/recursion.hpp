// Finding the recursions in a stack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace mc::mpl {

// A stack's first `length` frames, followed at once by `repeats` copies of them.
struct Cycle {
    std::size_t length = 1;
    std::size_t repeats = 0;
};

// The one that covers most frames. A few repeated frames are easier to read as they are, and count as none.
Cycle leading_cycle(std::span<const std::uintptr_t> stack);

}  // namespace mc::mpl
