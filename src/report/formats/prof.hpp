// GHC's time and allocation report, summed over ranks.
#pragma once

#include <cstdint>
#include <string>

#include "census/profile/job_profile.hpp"

namespace mc::report {

enum class ProfDetail : std::uint8_t {
    Shares,      // -p
    Counts,      // -P: with ticks and bytes too.
    Everything,  // -Pa: and with the runtime's own work and every cost centre.
};

std::string prof_report(const census::JobProfile& job, ProfDetail detail);

}  // namespace mc::report
