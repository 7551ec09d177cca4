// The clock of mpl::wall_time_ns, by which the monitor reads the shared state's times.
#pragma once

#include <cstdint>
#include <ctime>

namespace mc::native {

inline std::uint64_t monotonic_time_ns() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * std::uint64_t{1'000'000'000} + now.tv_nsec;
}

}  // namespace mc::native
