// Whether this process is recorded: the start of that, and its end.
#pragma once

#include "native/preload/signal_safe/state.hpp"

namespace mc::native {

// Asks the monitor for the shared state the first time, which may be before any constructor has run. Says whether the
// books are open; if they never will be, the calling thread stops sampling.
bool start_recording();

inline bool is_recording_started() {
    return this_process.is_recording.load(std::memory_order_acquire) || start_recording();
}

// For the child of a fork that turns out to be the rank.
void restart_recording();

// Stops for good. The monitor gives the warning.
void stop_recording(StopReason reason);

}  // namespace mc::native
