// What a piece of work costs. Linking this replaces operator new with one that counts.
#pragma once

#include <cstdint>
#include <functional>

namespace mc::bench {

struct Cost {
    double cpu_seconds = 0;
    std::uint64_t held_bytes = 0;  // From operator new, before the work,
    std::uint64_t peak_bytes = 0;  // and at most during it.
};

Cost measure(const std::function<void()>& work);

}  // namespace mc::bench
