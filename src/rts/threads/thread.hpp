// The life of a thread: how it starts, blocks, is woken and ends.
#pragma once

#include "rts/threads/stack.hpp"

namespace mc::rts {

// A runnable thread for this IO action, born on the current cost-centre stack.
Thread& spawn(Machine& machine, Ref action, Masking masking);

// Lets the running thread allocate 4 kB more, as GHC does after a fork. If new threads waited for the timer, it would
// decide how many of them hold their data at the peak.
void end_turn_soon(Machine& machine);

// Its stack must have no frames left but Stop.
void end_thread(Machine& machine, Thread& thread, ThreadState state);

// Marks the running thread as waiting for this object, whose queue the caller has put it in.
Next block_on(Machine& machine, Closure& object, ThreadState state);

// Takes a blocked thread out of whatever it waits for and makes it runnable. Its top frame is left as it is.
void unblock(Machine& machine, Thread& thread);

// Wakes a thread whose blocked operation another has done for it: its top frame becomes one that returns this value.
void complete_operation(Machine& machine, Thread& thread, Ref result);

// The running thread needs the value of this black hole.
Next meet_black_hole(Machine& machine, BlackHole& hole);

// Wakes the threads that waited for a thunk which this one has now finished with.
void wake_hole_waiters(Machine& machine, Thread& owner);

}  // namespace mc::rts
