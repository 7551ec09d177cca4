// Having another thread record its own stack, and carry on.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>

namespace mc::supervisor {

int sampling_signal();

// For one caller, and one thread at a time. False if the thread is gone, the program has its own use for the signal, or
// an earlier thread is still recording.
bool request_sample(pid_t thread);
bool is_sample_ready();
std::span<const std::uintptr_t> sampled_stack();

// See StackRecorder::escape_if_recording.
void escape_if_sampling();

}  // namespace mc::supervisor
