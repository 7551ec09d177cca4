// Stacks of machine code, as module and offset.
#pragma once

#include <vector>

#include "supervisor/rank_inspector.hpp"

namespace mc::supervisor {

// The calling thread's, from the frame that `return_address` returns to: see mpl::stack_from.
census::Backtrace native_stack_from(const void* return_address);

// Of the process's other threads, each of which is sent a signal, records its stack and carries on. A thread that
// blocks the signal or has crashed is left out. For the watchdog's thread only.
std::vector<census::Backtrace> native_threads(Deadline deadline);

}  // namespace mc::supervisor
