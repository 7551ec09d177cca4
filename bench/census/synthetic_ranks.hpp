// The profiles of a large job that never ran.
#pragma once

#include <cstdint>
#include <vector>

#include "census/profile/rank_profile.hpp"

namespace mc::bench {

// Each rank has 10,000 stacks: 95% common to all, and the rest drawn from a pool of 100,000. All have costs, a tenth
// have live bytes, and it has taken ten censuses at times of its own.
class SyntheticRanks {
public:
    SyntheticRanks();

    // The same each time that it is asked for.
    census::RankProfile make(std::uint32_t rank) const;

    // One with no stacks, which is enough for a rank's totals. Those are as many and as varied as a Haskell rank's.
    static census::RankProfile make_totals(std::uint32_t rank);

private:
    census::Catalogue common_;
    std::vector<census::Stack> pool_;
};

}  // namespace mc::bench
