// How long to sleep between polls. Ranks may outnumber cores, so no wait spins.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <thread>

#include "mpl/clock.hpp"

namespace mc::rts::remote {

// A fraction of the time that has been waited, so that sleeping makes no wait much longer.
class Pause {
public:
    void restart() { start_ns_ = mpl::wall_time_ns(); }
    std::uint64_t waited_ns() const { return mpl::wall_time_ns() - start_ns_; }
    std::uint64_t length_ns() const { return std::clamp<std::uint64_t>(waited_ns() / 16, 10'000, 10'000'000); }
    void sleep() const { std::this_thread::sleep_for(std::chrono::nanoseconds(length_ns())); }

private:
    std::uint64_t start_ns_ = mpl::wall_time_ns();
};

}  // namespace mc::rts::remote
