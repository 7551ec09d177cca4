#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>
#include <vector>

#include "native/preload/tracker/block_table.hpp"
#include "native/preload/tracker/mapping_table.hpp"
#include "native/preload/tracker/sampler.hpp"
#include "native/preload/tracker/stack_tree.hpp"

namespace mc::native {
namespace {

constexpr std::uint64_t kInterval = 14'000;

std::uint64_t weight_of(ThreadState& thread, std::size_t bytes) {
    return passes_over(thread, bytes) ? 0 : sampled_bytes(thread, bytes, kInterval);
}

// The two sizes add up to a divisor of the interval, so sampling at a fixed stride would always pick the same one.
TEST(Sampler, HasNoBiasAndKeepsToItsErrorOnAPeriodicPattern) {
    constexpr int kRuns = 200;
    constexpr double kBytes = 4'000'000;
    double sum = 0;
    double squares = 0;
    for (int run = 0; run < kRuns; ++run) {
        ThreadState thread{};
        thread.random = run * 1'000'003;
        std::uint64_t estimate = 0;
        for (int block = 0; block < kBytes / 200; ++block) {
            estimate += weight_of(thread, 200);
            weight_of(thread, 1200);
        }
        sum += estimate / kBytes - 1;
        squares += std::pow(estimate / kBytes - 1, 2);
    }
    const double stated_error = std::sqrt(kInterval / kBytes);
    EXPECT_NEAR(sum / kRuns, 0, 4 * stated_error / std::sqrt(kRuns));
    EXPECT_LT(std::sqrt(squares / kRuns), 1.1 * stated_error);
}

TEST(Sampler, TakesALargeBlockAsItself) {
    ThreadState thread{};
    for (std::size_t small = 1; small < kInterval; small += 97) {
        weight_of(thread, small);
        EXPECT_EQ(weight_of(thread, 2 * kInterval + small), 2 * kInterval + small);
    }
}

TEST(BlockTable, AgreesWithAMap) {
    std::mt19937_64 random(1);
    BlockTable table;
    std::map<std::uintptr_t, std::uint64_t> expected;
    for (std::uint64_t step = 1; step < 200'000; ++step) {
        const std::uintptr_t address = 16 * (1 + random() % 60'000);
        const auto known = expected.find(address);
        ASSERT_EQ(std::uint64_t{table.find(address).bytes}, known == expected.end() ? 0 : known->second);
        if (known != expected.end() && random() % 2 == 0) {
            table.erase(address);
            expected.erase(known);
        } else {
            ASSERT_TRUE(table.make_room());
            table.insert({address, step & Block::kMostBytes, 0});
            expected[address] = step;
        }
    }
}

TEST(MappingTable, AgreesWithAnArrayOfPages) {
    std::mt19937_64 random(2);
    MappingTable table;
    std::vector<std::uint32_t> owners(3000, 0);
    for (std::uint32_t step = 1; step < 5000; ++step) {
        const std::uintptr_t start = 1 + random() % 2900;
        const Extent extent{start, start + 1 + random() % 20};
        const bool maps = random() % 3 != 0;
        std::map<std::uint32_t, std::uint64_t> expected;
        for (std::uintptr_t page = extent.start; page < extent.end; ++page)
            if (const std::uint32_t owner = std::exchange(owners[page], maps ? step : 0)) ++expected[owner];

        std::map<std::uint32_t, std::uint64_t> released;
        ASSERT_TRUE(table.make_room());
        table.cut(extent, [&](std::uint32_t node, std::uint64_t bytes) { released[node] += bytes; });
        ASSERT_EQ(released, expected);
        ASSERT_EQ(table.bytes_within(extent), 0U);
        if (maps) table.insert({extent.start, (extent.end - extent.start) & Block::kMostBytes, step & 0xFFFF});
    }
}

TEST(StackTree, KnowsEachStacksBytesAtThePeakAtEveryMoment) {
    const std::span<SharedState> memory = map_table<SharedState>(1);
    SharedState& shared = memory.front();
    shared.settings.node_limit = 64;
    StackTree tree;
    ASSERT_TRUE(tree.open(shared));

    std::mt19937_64 random(3);
    std::map<std::uint32_t, std::uint64_t> live;
    std::map<std::uint32_t, std::uint64_t> at_peak;
    std::uint64_t peak = 0;
    for (int step = 0; step < 5000; ++step) {
        const std::vector<Place> stack{{1, random() % 3}, {2, random() % 3}};
        const std::uint32_t node = tree.node_of(stack);
        const std::uint64_t bytes = random() % 100;
        if (random() % 2 == 0 && live[node] >= bytes) {
            tree.debit(node, bytes);
            live[node] -= bytes;
        } else {
            tree.credit(node, bytes);
            live[node] += bytes;
        }
        if (shared.live_bytes > peak) at_peak = live;
        peak = std::max(peak, shared.live_bytes);
        for (const auto& [id, held] : live) ASSERT_EQ(shared.nodes[id].bytes_at(shared.peak_number), at_peak[id]);
    }
    EXPECT_EQ(live.size(), 9U);
    unmap_table(memory);
}

}  // namespace
}  // namespace mc::native
