// The clock of mpl::wall_time_ns, by which the monitor reads the shared state's times.
#pragma once

#include <cstdint>

#include "native/protocol/mpi_clock.hpp"

namespace mc::native {

inline std::uint64_t monotonic_time_ns() { return nanoseconds_on(CLOCK_MONOTONIC); }

// It moves once in each tick of the kernel, and is quicker to read.
inline std::uint64_t coarse_time_ns() { return nanoseconds_on(CLOCK_MONOTONIC_COARSE); }

}  // namespace mc::native
