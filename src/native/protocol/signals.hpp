// The two signals that we take in a recorded process.
#pragma once

#include <csignal>

namespace mc::native {

inline int request_signal() { return SIGRTMAX - 3; }
inline constexpr int kSamplingSignal = 33;  // See Note [The sampling signal].

}  // namespace mc::native
