// Backtraces as text. Recording a stack is apart from naming its frames: see unwinder/unwinder.hpp.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace mc::mpl {

// The whole stack of the calling thread, however deep, as addresses inside call instructions. It starts at the frame
// that `return_address` returns to; pass __builtin_return_address(0) to start at your own caller.
std::vector<std::uintptr_t> stack_from(const void* return_address);

// One numbered line for each frame, and one more for each call inlined into it. Frames that repeat, as in a deep
// recursion, are shown once and counted; none is dropped.
std::string format_backtrace(std::span<const std::uintptr_t> stack);

}  // namespace mc::mpl
