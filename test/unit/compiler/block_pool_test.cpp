#include "compiler/driver/block_pool.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <thread>
#include <vector>

namespace mc::compiler {
namespace {

// Replaces random ones by texts of every size, some 30 MB in all, so that the pool must then shrink. Each is filled by
// its index.
void refill(std::vector<std::string>& texts, std::mt19937& random) {
    for (int turn = 0; turn < 20'000; ++turn) {
        const std::size_t index = random() % texts.size();
        const std::size_t bytes = random() % (std::size_t{2} << (random() % (index < 100 ? 21 : 13)));
        std::string(bytes, static_cast<char>(index)).swap(texts[index]);
    }
}

bool are_intact(const std::vector<std::string>& texts) {
    std::size_t index = 0;
    return std::ranges::all_of(texts, [&](const std::string& text) {
        return text.find_first_not_of(static_cast<char>(index++)) == std::string::npos;
    });
}

TEST(BlockPool, BlocksDoNotOverlapAndOutliveTheirThread) {
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    std::vector<std::string> texts(20'000);
    for (int use = 0; use < 2; ++use) {
        std::thread([&] {
            const BlockPoolUse pool;
            refill(texts, random);
        }).join();
        EXPECT_TRUE(are_intact(texts));
        refill(texts, random);
        EXPECT_TRUE(are_intact(texts));
    }
}

TEST(BlockPool, HonoursAnyAlignment) {
    struct alignas(256) Wide {
        char byte;
    };
    const BlockPoolUse pool;
    std::vector<std::unique_ptr<Wide>> blocks(50);
    for (std::unique_ptr<Wide>& block : blocks) {
        block = std::make_unique<Wide>();
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(block.get()) % alignof(Wide), 0U);
    }
}

}  // namespace
}  // namespace mc::compiler
