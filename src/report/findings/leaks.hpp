// The finding of a native program's line whose memory grows for as long as the program runs.
#pragma once

#include <optional>

#include "report/findings/findings.hpp"
#include "report/findings/sites.hpp"

namespace mc::report {

struct Rise {
    std::uint64_t bytes = 0;
    std::uint64_t start_ns = 0;
    std::uint64_t end_ns = 0;

    std::uint64_t nanoseconds() const { return end_ns - start_ns; }
};

// The way up to the highest point, if it has several steps, never falls by much, and is partly done half way through.
std::optional<Rise> steady_rise(const std::vector<census::Census>& timeline, const Amounts& bytes);

// Each line is judged by its own history, so growth is found below an earlier, higher peak too.
std::optional<Finding> leak_finding(const Sites& sites);

}  // namespace mc::report
