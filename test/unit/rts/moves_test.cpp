#include "rts/interpreter/moves.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace mc::rts {
namespace {

TEST(OrderMoves, HasTheEffectOfMovingAllAtOnce) {
    constexpr std::uint32_t kSpare = 7;
    std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
    for (int round = 0; round < 2000; ++round) {
        std::vector<std::uint32_t> registers(kSpare + 1);
        std::iota(registers.begin(), registers.end(), 0);
        std::vector<std::uint32_t> expected(registers.begin(), registers.end() - 1);
        std::vector<Move> parallel;
        for (std::uint32_t to = 0; to < kSpare; ++to) {
            if (random() % 4 == 0) continue;
            expected[to] = random() % kSpare;
            parallel.push_back({to, expected[to]});
        }
        for (const Move& move : order_moves(parallel, kSpare)) registers[move.to] = registers[move.from];
        registers.pop_back();
        EXPECT_EQ(registers, expected);
    }
}

TEST(OrderMoves, LeavesOutThoseAlreadyInPlace) { EXPECT_EQ(order_moves({{0, 0}, {1, 2}, {2, 2}}, 3).size(), 1); }

}  // namespace
}  // namespace mc::rts
