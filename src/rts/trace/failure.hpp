// What becomes of an exception that nothing catches.
//
// Note [Trails of exceptions]
// By the time an exception is known to be uncaught, the stack that raised it is gone. So every raise records a Trail of
// the frames that it pops, which adds no more than a constant factor to popping them, and leaves it in Thread::raised.
// The library's handlers take it from there. One that passes the exception on, as `bracket` does, gives the trail back
// with `reraise#` and it grows; the handler at the bottom of the thread gives it to `reportFailure#`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rts/machine/failure_handler.hpp"
#include "rts/trace/backtrace.hpp"
#include "rts/trace/trail.hpp"
#include "rts/trace/unwound.hpp"

namespace mc::rts {

// The numbers are those of `reportFailure#`.
enum class FailureKind : std::uint8_t { Exception, Assertion, StackOverflow, HeapOverflow, Deadlock };

std::string failure_text(std::string_view program_name, const ProgramFailure& failure);

// One exception on its way down a thread's stack.
class Unwinding {
public:
    // Prints the whole backtrace under -xc.
    Unwinding(Machine& machine, Thread& thread, StackId stack, Ref exception);
    // Of an exception that a handler passes on, with what that took from Thread::raised.
    Unwinding(Machine& machine, Thread& thread, Ref exception, Ref raised);

    // Before anything is pushed in its place.
    void pass(Frame frame) {
        trail_.add(frame);
        if (unwound_) unwound_->add(frame);
    }

    // A handler is about to run. This allocates, and does not collect.
    void stop();

private:
    Machine& machine_;
    Thread& thread_;
    Trail trail_;
    std::optional<UnwoundWriter> unwound_;
};

// The running thread has reached its last handler. Another thread than the main one only has its failure printed.
void report_failure(Machine& machine, FailureKind kind, std::string_view message, Ref raised);

}  // namespace mc::rts
