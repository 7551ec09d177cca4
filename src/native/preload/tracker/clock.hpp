// The clock of mpl::wall_time_ns, by which the monitor reads the shared state's times.
#pragma once

#include <cstdint>

#include "native/protocol/mpi_clock.hpp"

namespace mc::native {

inline std::uint64_t monotonic_time_ns() { return nanoseconds_on(CLOCK_MONOTONIC); }

}  // namespace mc::native
