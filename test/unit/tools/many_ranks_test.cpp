#include "tools/merge/many_ranks.hpp"

#include <gtest/gtest.h>

#include "../support/synthetic.hpp"

namespace mc::tools {
namespace {

TEST(MergeManyRanks, GivesWhatTheReductionGives) {
    for (const census::Limits& limits : {census::Limits{}, census::kTightLimits}) {
        for (std::uint32_t seed = 0; seed < 100; ++seed) {
            const std::vector<census::RankProfile> ranks = census::random_ranks(seed, 1 + seed % 9, limits);
            ASSERT_TRUE(merge_many_ranks({}, ranks, limits) == census::merge_ranks({}, ranks, limits)) << seed;
        }
    }
}

}  // namespace
}  // namespace mc::tools
