// Whether this process is recorded: the start of that, and its end.
#pragma once

#include "native/preload/signal_safe/state.hpp"

namespace mc::native {

// Asks the monitor for the shared state, and says whether there is one. The child of a fork may ask for its own. With a
// reason not to, no allocation is tracked.
bool start_recording(StopReason reason_not_to_track);

// For the child of a fork. It never touches the tracker, so it does not matter who had that locked.
void leave_parents_recording();

// Stops for good. The monitor gives the warning.
void stop_tracking(StopReason reason);

}  // namespace mc::native
