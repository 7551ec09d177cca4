// A stack of machine code, as module and offset.
#pragma once

#include "census/profile/incident.hpp"

namespace mc::supervisor {

// The calling thread's, from the frame that `return_address` returns to: see mpl::stack_from.
census::Backtrace native_stack_from(const void* return_address);

}  // namespace mc::supervisor
