#include "rts/profile/census_policy.hpp"

#include <gtest/gtest.h>

namespace mc::rts {
namespace {

constexpr std::uint64_t kMillisecond = 1'000'000;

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
    policy.note({0, 500 * kMillisecond, 1000, {true, true}});
    EXPECT_FALSE(policy.wants_census(1000 * kMillisecond, 1500));
    EXPECT_FALSE(policy.passes_for(1000 * kMillisecond, 1500).dominators);
    EXPECT_TRUE(policy.passes_for(1000 * kMillisecond, 2000).dominators);
    EXPECT_TRUE(policy.wants_census(5000 * kMillisecond, 1500));
}

TEST(CensusPolicy, TakesOneSecondLookAtAPeakThatLasts) {
    const Options options;
    CensusPolicy policy(options);
    policy.note({0, kMillisecond, 1'000'000, {true, true}});
    policy.note_allocation(1'000'000);
    EXPECT_FALSE(policy.wants_census(2 * kMillisecond, 1'000'000));
    policy.note_allocation(20'000'000);
    EXPECT_TRUE(policy.wants_census(2 * kMillisecond, 1'000'000));
    EXPECT_TRUE(policy.passes_for(2 * kMillisecond, 990'000).dominators);
    EXPECT_FALSE(policy.passes_for(2 * kMillisecond, 500'000).dominators);

    policy.note({2 * kMillisecond, 3 * kMillisecond, 990'000, {false, true}});
    policy.note_allocation(90'000'000);
    EXPECT_FALSE(policy.wants_census(4 * kMillisecond, 1'000'000));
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
