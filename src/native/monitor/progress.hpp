// Lets long work in the monitor be given up, or let a waiting process go on.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

namespace mc::native {

// The work has been given up for a newer request of the process.
struct Superseded {};

class Progress {
public:
    Progress() = default;
    explicit Progress(std::function<void()> check) : check_(std::move(check)) {}

    // After some microseconds of work. Both may throw.
    void check() const { check_(); }

    // After some nanoseconds.
    void step() {
        if (++steps_ % 65536 == 0) check_();
    }

private:
    std::function<void()> check_ = [] {};
    std::uint32_t steps_ = 0;
};

}  // namespace mc::native
