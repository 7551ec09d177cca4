// Whether this process is recorded: the start of that, and its end.
#pragma once

#include "native/signal_safe/state.hpp"

namespace mc::native {

// Asks the keeper for a ledger the first time, which may be before any constructor has run. Says whether the books are
// open; if they never will be, the calling thread stops sampling.
bool open_session();

inline bool is_session_open() { return this_process.is_recording.load(std::memory_order_acquire) || open_session(); }

// For the child of a fork that turns out to be the rank.
void reopen_session();

// Closes the books for good. The keeper gives the warning.
void stop_recording(Stoppage reason);

}  // namespace mc::native
