#include "rts/profile/census_policy.hpp"

#include <gtest/gtest.h>

namespace mc::rts {
namespace {

constexpr std::uint64_t kMillisecond = 1'000'000;
constexpr std::uint64_t kMegabyte = 1'000'000;

TEST(CensusPolicy, ForcesACensusOnceTheHeapMayHavePassedItsPeakByAQuarter) {
    const Options options;
    CensusPolicy policy(options);
    policy.note({0, kMillisecond, 1000, {true, true}});
    EXPECT_FALSE(policy.wants_census(2 * kMillisecond, 1249));
    EXPECT_TRUE(policy.wants_census(2 * kMillisecond, 1250));
}

TEST(CensusPolicy, BacksOffUntilTheRunHasPaidForASlowCensus) {
    const Options options;
    CensusPolicy policy(options);
    policy.note({0, 500 * kMillisecond, 100 * kMegabyte, {true, true}});
    EXPECT_FALSE(policy.wants_census(1000 * kMillisecond, 150 * kMegabyte));
    EXPECT_FALSE(policy.passes_for(1000 * kMillisecond, 150 * kMegabyte).dominators);
    EXPECT_TRUE(policy.passes_for(1000 * kMillisecond, 200 * kMegabyte).dominators);
    EXPECT_TRUE(policy.wants_census(10'000 * kMillisecond, 150 * kMegabyte));
    EXPECT_FALSE(policy.passes_for(10'000 * kMillisecond, 150 * kMegabyte).dominators);
    EXPECT_TRUE(policy.passes_for(30'000 * kMillisecond, 150 * kMegabyte).dominators);
}

TEST(CensusPolicy, ExplainsAHeapOnceMoreWhenItHasSettledWhateverThatCosts) {
    const Options options;
    CensusPolicy policy(options);
    policy.note({0, 500 * kMillisecond, 8 * kMegabyte, {true, true}});
    policy.note_allocation(8 * kMegabyte);
    EXPECT_FALSE(policy.wants_census(600 * kMillisecond, 8 * kMegabyte));
    policy.note_allocation(20 * kMegabyte);
    EXPECT_TRUE(policy.wants_census(600 * kMillisecond, 8 * kMegabyte));
    EXPECT_TRUE(policy.passes_for(600 * kMillisecond, 8 * kMegabyte).dominators);
    EXPECT_FALSE(policy.passes_for(600 * kMillisecond, 4 * kMegabyte).dominators);
    EXPECT_FALSE(policy.passes_for(600 * kMillisecond, 9 * kMegabyte).dominators);

    policy.note({600 * kMillisecond, 700 * kMillisecond, 8 * kMegabyte, {false, true}});
    policy.note_allocation(900 * kMegabyte);
    EXPECT_FALSE(policy.wants_census(800 * kMillisecond, 8 * kMegabyte));
}

TEST(CensusPolicy, NeverBacksOffFromAnIntervalThatWasAskedFor) {
    Options options;
    options.census_interval_nanoseconds = 20 * kMillisecond;
    CensusPolicy policy(options);
    policy.note({0, 500 * kMillisecond, 1000, {true, true}});
    EXPECT_FALSE(policy.wants_census(519 * kMillisecond, 1000));
    EXPECT_TRUE(policy.wants_census(520 * kMillisecond, 1000));
}

}  // namespace
}  // namespace mc::rts
