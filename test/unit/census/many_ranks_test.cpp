#include "census/profile/many_ranks.hpp"

#include <gtest/gtest.h>

#include "../support/synthetic.hpp"

namespace mc::census {
namespace {

TEST(MergeManyRanks, GivesWhatTheReductionGives) {
    for (const Limits& limits : {Limits{}, kTightLimits}) {
        for (std::uint32_t seed = 0; seed < 100; ++seed) {
            const std::vector<RankProfile> ranks = random_ranks(seed, 1 + seed % 9, limits);
            ASSERT_TRUE(merge_many_ranks({}, ranks, limits) == merge_ranks({}, ranks, limits)) << seed;
        }
    }
}

}  // namespace
}  // namespace mc::census
