// The findings that come from comparing censuses: over time, and over ranks.
#pragma once

#include <optional>

#include "report/findings/findings.hpp"

namespace mc::report {

// A function whose live data rose all through the run.
struct Growth {
    census::FrameId maker = census::kRootFrame;
    std::uint64_t bytes = 0;  // At the end, over all ranks.
    std::uint64_t nanoseconds = 0;
};

// The largest, if there is any.
std::optional<Growth> steady_growth(const census::JobProfile& job);

// It names `why` only if that would answer for this profile.
std::string growth_cure(const census::JobProfile& job);

// For a Haskell job, only if it was stopped or ran out of memory: one that ran to its end may have needed all of it.
std::optional<Finding> growth_finding(const census::JobProfile& job);

std::optional<Finding> imbalance_finding(const census::JobProfile& job);

}  // namespace mc::report
