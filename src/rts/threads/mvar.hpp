// MVars. A waiting thread is served in order of arrival, by the thread that makes its operation possible, so no later
// one can overtake it. What it waits to do is its top frame.
#pragma once

#include "rts/threads/stack.hpp"

namespace mc::rts {

// Null if it is empty.
Ref try_take_mvar(Machine& machine, MVar& mvar);
bool try_put_mvar(Machine& machine, MVar& mvar, Ref value);

Next take_mvar(Machine& machine, MVar& mvar);
Next read_mvar(Machine& machine, MVar& mvar);
Next put_mvar(Machine& machine, MVar& mvar, Ref value);

}  // namespace mc::rts
