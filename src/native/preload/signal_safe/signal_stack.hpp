// Each thread's alternate signal stack, on which only our own code runs.
//
// Note [The signal stack]
// Reporting a stack overflow needs an alternate stack, so a thread that has none gets ours. The kernel would then put
// the program's SA_ONSTACK handlers there too, so those are called through ours, which goes back to the interrupted
// stack first. Our stack is disarmed while a signal's frame is on it, so a further signal cannot overwrite that frame.
// A stack that the program installs replaces ours. Ours then serves to make room for a crash record.
#pragma once

#include <csignal>
#include <cstddef>
#include <cstdint>

#include "native/preload/signal_safe/kernel_signals.hpp"

namespace mc::native {

// The upper half is for the kernel's frame, which takes 11 kB with AMX.
inline constexpr std::size_t kSignalStackBytes = std::size_t{64} * 1024;

inline constexpr std::uintptr_t kRedZoneBytes = 128;

// Makes `memory` the calling thread's, and its alternate stack unless it has one.
void use_signal_stack(std::byte* memory);

bool is_on_own_stack(std::uintptr_t address);

// Unwinders see the frames of the caller below those of the handler.
void call_on_stack(int signal, siginfo_t* details, void* context, SignalHandler handler, std::uintptr_t stack_top);

// Runs `work` where it has room whatever stack the caller is on, with every signal blocked but those of a bad access.
void run_on_own_stack(void (*work)(void*), void* data);

}  // namespace mc::native
