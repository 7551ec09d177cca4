// What a job keeps of its ranks one by one.
#pragma once

#include <cstddef>
#include <vector>

#include "census/profile/limits.hpp"
#include "census/profile/rank_profile.hpp"

namespace mc::census {

// A commutative monoid under `merge`, with `Roster{}` as its identity. Both lists are in order of rank.
struct Roster {
    std::vector<RankTotals> totals;   // Of every rank.
    std::vector<RankProfile> wholes;  // Of those that peak highest: in resident bytes, and then in live bytes.

    bool operator==(const Roster&) const = default;
};

// `job_size` counts all the ranks of the job, not only those merged so far.
Roster roster_of(RankProfile profile, std::size_t job_size, const Limits& limits);
Roster merge(Roster a, Roster b, std::size_t job_size, const Limits& limits);

}  // namespace mc::census
