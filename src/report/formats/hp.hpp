// GHC's heap profile, summed over ranks.
#pragma once

#include <cstddef>
#include <string>

#include "census/profile/job_profile.hpp"

namespace mc::report {

inline constexpr std::size_t kDefaultLabelWidth = 25;

// The breakdown must be a charted one. `label_width` is -L, and applies to stacks and retainer sets.
std::string hp_report(const census::JobProfile& job, census::Breakdown breakdown, std::size_t label_width);

// The whole stacks of the members of each retainer set that the .hp file mentions.
std::string retainer_legend(const census::JobProfile& job);

}  // namespace mc::report
