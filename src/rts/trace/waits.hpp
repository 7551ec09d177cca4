// Which thread waits for which.
//
// Note [Cycles of waits]
// A black hole, a transaction and a thrown exception each name the thread that is waited for. An MVar or a TVar names
// none: any thread that refers to it might write it. So the heap is searched from each thread, to a bounded distance.
// A waiter has a chance if a thread with a chance refers to its variable. Any other waits for the thread that took its
// MVar, if that still refers to it, or else for the one that refers to it most directly.
#pragma once

#include <vector>

#include "rts/machine/machine.hpp"

namespace mc::rts {

// The MVar that it waits for, or the TVars.
std::vector<Closure*> awaited_variables(const Thread& thread);

// Each member waits for the next, and the last for the first, which has the lowest number. At a safe point.
using WaitCycle = std::vector<const Thread*>;
std::vector<WaitCycle> find_wait_cycles(const Machine& machine);

}  // namespace mc::rts
