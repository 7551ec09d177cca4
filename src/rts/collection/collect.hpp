// A collection as the whole machine sees it: its roots, and what follows for threads, weak pointers and the observer.
#pragma once

#include "rts/machine/machine.hpp"

namespace mc::rts {

// No thread may be in the interpreter. Tells the observer, and then wakes deadlocked threads and finalizers.
void collect(Machine& machine, Collection collection);

}  // namespace mc::rts
