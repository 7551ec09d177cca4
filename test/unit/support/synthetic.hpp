// Profiles that no program made.
#pragma once

#include <cstdint>
#include <vector>

#include "census/profile/job_profile.hpp"

namespace mc::census {

// Ranks that share some stacks and not others, and met them in different orders. Values are small, so ties are common.
std::vector<RankProfile> random_ranks(std::uint32_t seed, std::size_t count, const Limits& limits = {});

// So tight that random ranks pass every one of them.
inline constexpr Limits kTightLimits{.keys = 40,
                                     .moments = 6,
                                     .bands_per_census = 3,
                                     .charted_bands = 2,
                                     .rank_holders = 8,
                                     .holders = 6,
                                     .marks = 4,
                                     .whole_ranks = 4,
                                     .highest_whole_ranks = 2,
                                     .peers = 2,
                                     .detailed_ranks = 8};

// Four ranks of `sim 100`. On each, `main` calls `load`, whose list an array made by `newCache` retains, and `==`,
// whose thunks the main thread retains. Rank 2 loads ten times as much as the others, and rank 3 fails.
JobProfile sample_job();

}  // namespace mc::census
