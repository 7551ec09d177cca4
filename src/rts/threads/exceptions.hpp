// Raising, catching and masking exceptions.
//
// Note [Asynchronous exceptions]
// A thunk whose evaluation raised an exception would raise it again, so it becomes a Failure. An exception from outside
// says nothing about the thunks that it interrupts, and another thread may need them. So the frames above each update
// frame are frozen into a Suspension, whose evaluation puts them back on a stack and carries on.
#pragma once

#include "rts/threads/stack.hpp"

namespace mc::rts {

// In the running thread.
Next raise(Machine& machine, Ref exception);

// The same for a handler that passes an exception on. See Note [Trails of exceptions].
Next raise_again(Machine& machine, Ref exception, Ref raised);

// In any thread that has not ended, whatever its masking state.
void raise_asynchronously(Machine& machine, Thread& thread, Ref exception);

// Raises in threads that can never be woken the exceptions that say what they were waiting for.
void report_deadlocks(Machine& machine, std::span<Thread* const> threads);

// Blocks the running thread until the target is willing to receive it.
Next throw_to(Machine& machine, Thread& target, Ref exception);

// Raises in this thread the oldest exception that was thrown to it, if it has one and may now be interrupted.
bool receive_exception(Machine& machine, Thread& thread);

Next run_with_handler(Machine& machine, Ref action, Ref handler);
Next run_with_masking(Machine& machine, Ref action, Masking masking);
Next restore_masking(Machine& machine, Masking masking, Ref result);

// Starts to evaluate a Suspension in the running thread.
Next thaw(Machine& machine, Suspension& suspension);

}  // namespace mc::rts
