// Software transactional memory.
//
// Note [Transactions]
// One transaction runs at a time, so none ever sees an inconsistent state or has to be validated. Its thread may be
// pre-empted like any other, and meanwhile a thread that wants to start another waits. It writes straight to each
// variable's `current` and logs what was there, while everyone else reads `committed`. It also logs its reads: if it
// retries, they become its entries among the watchers of those variables, and a commit to any of them wakes it.
#pragma once

#include "rts/threads/stack.hpp"

namespace mc::rts {

Next begin_transaction(Machine& machine, Ref transaction);
void commit_transaction(Machine& machine);
void abort_transaction(Machine& machine, Thread& thread);

Ref read_tvar(Machine& machine, TVar& variable);
void write_tvar(Machine& machine, TVar& variable, Ref value);

// Runs an action under a CatchRetry or CatchStm frame.
Next run_nested(Machine& machine, FrameKind kind, Ref action, Ref fallback);
Next retry(Machine& machine);

// Back to an earlier value of Thread::writes.
void undo_writes(Machine& machine, Thread& thread, Ref mark);

// Takes a thread that has retried from among the watchers of all that it read.
void stop_watching(Machine& machine, Thread& thread);

}  // namespace mc::rts
