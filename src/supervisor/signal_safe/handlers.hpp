// What a rank does when a signal comes. Nothing here allocates or locks.
#pragma once

#include <cstddef>

namespace mc::supervisor {

// Says where the handlers find this process's supervisor. Until then `catch_signals` does nothing.
void set_supervisor_name(const char* name);

// Takes the fatal signals, and SIGTERM and SIGINT where they would end the process. `Watchdog` calls it; call it again
// after whatever takes them for itself, as MPI_Init and Fortran's start-up do.
void catch_signals();

// Lets the calling thread report the overflow of its stack. The memory must last as long as the thread.
// `Watchdog` does this for the thread that makes it.
inline constexpr std::size_t kSignalStackBytes = std::size_t{64} * 1024;
void use_signal_stack(void* memory);

// If so, it is held in its handler for good.
bool has_main_thread_crashed();

// The cause to report if the process now aborts, as in "Assertion failed in file F at line N". The first text is kept.
void set_abort_message(const char* text, std::size_t size);

}  // namespace mc::supervisor
