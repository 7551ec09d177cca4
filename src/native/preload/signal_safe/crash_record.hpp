// Writing into the shared state how the process may be about to end, and the stack of a thread.
#pragma once

#include <ucontext.h>

#include <csignal>

#include "native/protocol/shared_state.hpp"

namespace mc::native {

// Null in a process that is not recorded, and in the child of a vfork.
SharedState* own_shared_state();

// From a handler, it starts at the interrupted frame. A smashed stack gives the frames that came before the damage.
void record_trace(Trace& trace, bool is_in_handler);

// Both note the calling thread's stack and wait for the monitor. They do nothing in a process that is not recorded.
void write_crash_record(CrashRecord::Kind kind, int number);
void write_signal_record(const siginfo_t& details, ucontext_t& context, bool is_certain);

// Likewise, but `describe(record, data)` gives the stack.
void write_crash_record(CrashRecord::Kind kind, int number, void (*describe)(CrashRecord&, const void*),
                        const void* data);

}  // namespace mc::native
