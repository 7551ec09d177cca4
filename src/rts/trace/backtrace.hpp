// Where a Haskell thread is, in terms of its source.
//
// Note [Lazy backtraces]
// A thread's frames say who is waiting for a value, and its cost-centre stack says who wrote the expression. A tail
// call leaves no frame but stays on the cost-centre stack; recursion is cut from the cost-centre stack but leaves
// frames. A backtrace merges the two: it follows the cost-centre stack outwards, and takes the exact line and the
// recursion from the frames. Each update frame ends a thunk, whose stack is that of its birth, so there the backtrace
// starts again with the stack of whoever forced it.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <vector>

#include "rts/machine/backtrace_frame.hpp"
#include "rts/machine/machine.hpp"

namespace mc::rts {

class Trail;

// At a safe point, or in a primitive that may collect. Empty for a thread that has ended.
Backtrace backtrace_of(const Machine& machine, const Thread& thread);

// The current cost-centre stack alone. It reads neither heap nor frames, so it serves at any moment, as when an
// assertion fails inside a collection.
Backtrace current_backtrace(const Machine& machine);
Backtrace backtrace_of(const Machine& machine, StackId stack);

// The same for a signal handler: it neither allocates nor locks. Innermost first.
void for_each_cost_centre(const Machine& machine, StackId stack,
                          std::invocable<const bytecode::CostCentre&> auto&& visit) {
    for (; machine.stacks.has_user_cost_centre(stack); stack = machine.stacks[stack].parent) {
        visit(machine.program.image().cost_centres[machine.stacks[stack].cost_centre]);
    }
}

Backtrace name_frames(const Machine& machine, Trail trail);

// `forced by `, or nothing.
std::string_view lead_in(Relation relation);

// `Main.f (Main.hs:3:7-12)`
std::string frame_text(const BacktraceFrame& frame);

// A line for each frame, each line indented by this many spaces.
std::string backtrace_text(const Backtrace& backtrace, std::size_t indent = 2);

}  // namespace mc::rts
