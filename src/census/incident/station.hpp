// What every part of a guard knows of its place in the job.
#pragma once

#include <cstdint>
#include <string>

#include "census/incident/guard.hpp"
#include "census/store/journal.hpp"

namespace mc::census {

struct Station {
    GuardOptions options;
    Rank rank{};
    std::uint32_t job_size = 1;
    std::string clerk_name;  // Of the socket of this host's clerk.
    Journal journal;
};

}  // namespace mc::census
