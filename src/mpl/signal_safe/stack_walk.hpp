// The calling thread's stack, through libgcc's unwinder. It may be used in a signal handler, and faults on a stack that
// is corrupt, so the caller must be ready to recover.
#pragma once

#include <unwind.h>

#include <concepts>
#include <cstdint>

namespace mc::mpl {

enum class WalkStart : std::uint8_t {
    Here,
    InterruptedFrame,  // From a signal handler, whose own frames are left out.
};

// Calls `visit` for each frame, innermost first, until that gives false. Each address lies inside the instruction that
// was under way. It is inlined so as to add no frame of its own.
template <std::predicate<std::uintptr_t> Visit>
[[gnu::always_inline]] inline void walk_stack(WalkStart start, Visit visit) {
    struct Walk {
        Visit visit;
        bool is_in_handler;
    };
    const auto step = [](_Unwind_Context* frame, void* data) {
        Walk& walk = *static_cast<Walk*>(data);
        int was_interrupted = 0;
        const std::uintptr_t next = _Unwind_GetIPInfo(frame, &was_interrupted);
        walk.is_in_handler = walk.is_in_handler && was_interrupted == 0;
        if (walk.is_in_handler) return _URC_NO_REASON;
        return next != 0 && walk.visit(was_interrupted != 0 ? next : next - 1) ? _URC_NO_REASON : _URC_END_OF_STACK;
    };
    Walk walk{visit, start == WalkStart::InterruptedFrame};
    _Unwind_Backtrace(step, &walk);
}

}  // namespace mc::mpl
