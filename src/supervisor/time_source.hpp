// The clock of the state machines, which a test replaces with one that it advances itself.
#pragma once

#include <chrono>

namespace mc::supervisor {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

class TimeSource {
public:
    virtual ~TimeSource() = default;
    virtual Clock::time_point now() const = 0;
};

class SteadyTime final : public TimeSource {
public:
    Clock::time_point now() const override { return Clock::now(); }
};

}  // namespace mc::supervisor
