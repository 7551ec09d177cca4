#include "mpl/clock.hpp"

#include <ctime>

namespace mc::mpl {
namespace {

std::uint64_t read_clock_ns(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<std::uint64_t>(now.tv_sec) * 1'000'000'000 + static_cast<std::uint64_t>(now.tv_nsec);
}

}  // namespace

std::uint64_t wall_time_ns() { return read_clock_ns(CLOCK_MONOTONIC); }
std::uint64_t calendar_time_ns() { return read_clock_ns(CLOCK_REALTIME); }
std::uint64_t process_cpu_time_ns() { return read_clock_ns(CLOCK_PROCESS_CPUTIME_ID); }
std::uint64_t thread_cpu_time_ns() { return read_clock_ns(CLOCK_THREAD_CPUTIME_ID); }

}  // namespace mc::mpl
