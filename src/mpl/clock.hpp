// Clocks, all in nanoseconds. Each may be read from a signal handler.
#pragma once

#include <cstdint>

namespace mc::mpl {

// Elapsed time from an arbitrary start. It never steps back, and is comparable only within one host.
std::uint64_t wall_time_ns();

// Time since 1970, comparable between hosts as far as their clocks agree.
std::uint64_t calendar_time_ns();

// User and system time of the whole process, and of the calling thread.
std::uint64_t process_cpu_time_ns();
std::uint64_t thread_cpu_time_ns();

}  // namespace mc::mpl
