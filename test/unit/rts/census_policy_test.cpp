#include "rts/profile/census_policy.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace mc::rts {
namespace {

constexpr std::uint64_t kMillisecond = 1'000'000;
constexpr std::uint64_t kMegabyte = 1'000'000;

// Of small objects only.
CensusPolicy::HeapState heap_of(std::uint64_t bytes, std::uint64_t allocated_bytes, std::uint64_t now_ns = 0) {
    return {now_ns, allocated_bytes, bytes, bytes, 0, 0};
}

CensusPolicy::Plan plan_for(CensusPolicy& policy, const CensusPolicy::HeapState& heap, bool can_copy = false) {
    return policy.plan_census(heap, can_copy).value_or(CensusPolicy::Plan{});
}

TEST(CensusPolicy, ExplainsAtLeastFourFifthsOfAnyPeak) {
    for (unsigned seed = 0; seed < 50; ++seed) {
        std::mt19937_64 random(seed);
        const Options options;
        CensusPolicy policy(options);
        std::uint64_t live_bytes = 0;
        std::uint64_t bound_bytes = 0;
        std::uint64_t true_peak_bytes = 0;
        std::uint64_t explained_bytes = 0;
        for (std::uint64_t turn = 1; turn < 2000; ++turn) {
            const std::uint64_t allocated_bytes = turn * kMegabyte;
            bool is_major = policy.wants_major(heap_of(bound_bytes, allocated_bytes - kMegabyte));
            const std::uint64_t promoted_bytes = random() % kMegabyte;
            live_bytes -= random() % 200 == 0 ? live_bytes / 2 : std::min(live_bytes, random() % (kMegabyte / 2));
            live_bytes += promoted_bytes;
            bound_bytes += promoted_bytes;
            is_major = is_major || policy.may_have_new_peak(heap_of(bound_bytes, allocated_bytes));
            if (is_major) {
                bound_bytes = live_bytes;
                if (plan_for(policy, heap_of(live_bytes, allocated_bytes)).now.retainer_sets)
                    explained_bytes = live_bytes;
            }
            true_peak_bytes = std::max(true_peak_bytes, live_bytes);
            ASSERT_GE(5 * explained_bytes, 4 * true_peak_bytes) << "seed " << seed << ", turn " << turn;
        }
    }
}

TEST(CensusPolicy, StopsCollectingATinyHeapAtEveryTurnButStillSeesItGrow) {
    const Options options;
    CensusPolicy policy(options);
    std::uint64_t allocated_bytes = 0;
    const auto collects = [&](std::uint64_t bound_bytes) {
        if (!policy.may_have_new_peak(heap_of(bound_bytes, allocated_bytes += kMegabyte))) return false;
        plan_for(policy, heap_of(20'000, allocated_bytes));
        return true;
    };
    for (int turn = 0; turn < 200; ++turn) ASSERT_TRUE(collects(40'000));
    for (int turn = 0; turn < 100; ++turn) collects(40'000);
    EXPECT_FALSE(collects(40'000));
    EXPECT_TRUE(collects(300'000));
}

TEST(CensusPolicy, GivesALargeHeapThatIsALittleHigherNoCensusUnlessItIsAskedFor) {
    const Options options;
    CensusPolicy policy(options);
    EXPECT_TRUE(plan_for(policy, heap_of(100 * kMegabyte, 100 * kMegabyte)).now.dominators);
    EXPECT_FALSE(policy.plan_census(heap_of(105 * kMegabyte, 130 * kMegabyte), false));
    policy.note_request();
    EXPECT_TRUE(plan_for(policy, heap_of(105 * kMegabyte, 140 * kMegabyte)).now.dominators);
}

TEST(CensusPolicy, LeavesThePassesOverASmallHeapForLater) {
    const Options options;
    CensusPolicy policy(options);
    const CensusPolicy::Plan plan = plan_for(policy, heap_of(8 * kMegabyte, 8 * kMegabyte), true);
    EXPECT_FALSE(plan.now.any());
    EXPECT_TRUE(plan.later.retainer_sets && plan.later.dominators);
    EXPECT_FALSE(policy.are_later_passes_due(100 * kMegabyte));
    EXPECT_TRUE(policy.are_later_passes_due(10'000 * kMegabyte));
}

TEST(CensusPolicy, ExplainsAHeapOnceMoreWhenItHasSettled) {
    const Options options;
    CensusPolicy policy(options);
    plan_for(policy, heap_of(8 * kMegabyte, 8 * kMegabyte));
    EXPECT_FALSE(policy.may_have_new_peak(heap_of(8 * kMegabyte, 9 * kMegabyte)));
    EXPECT_FALSE(policy.wants_major(heap_of(8 * kMegabyte, 9 * kMegabyte)));
    EXPECT_TRUE(policy.wants_major(heap_of(8 * kMegabyte, 24 * kMegabyte)));
    EXPECT_TRUE(plan_for(policy, heap_of(8 * kMegabyte, 24 * kMegabyte)).now.dominators);
    EXPECT_FALSE(plan_for(policy, heap_of(8 * kMegabyte, 900 * kMegabyte)).now.any());
}

TEST(CensusPolicy, LooksAtTheClockOnlyForAnIntervalThatWasAskedFor) {
    Options options;
    CensusPolicy policy(options);
    plan_for(policy, heap_of(1000, 0));
    policy.note_end_of_census(500 * kMillisecond);
    EXPECT_FALSE(policy.wants_major(heap_of(1000, 0, 900'000 * kMillisecond)));
    options.census_interval_nanoseconds = 20 * kMillisecond;
    EXPECT_FALSE(policy.wants_major(heap_of(1000, 0, 519 * kMillisecond)));
    EXPECT_TRUE(policy.wants_major(heap_of(1000, 0, 520 * kMillisecond)));
}

}  // namespace
}  // namespace mc::rts
