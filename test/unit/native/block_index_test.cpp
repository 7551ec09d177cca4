#include "native/monitor/block_index.hpp"

#include <gtest/gtest.h>

#include <random>

#include "native/monitor/coverage.hpp"
#include "native/monitor/pointer_filter.hpp"

namespace mc::native {
namespace {

// In order of address: runs of small blocks, empty ones, and blocks and gaps that span many regions.
Blocks random_blocks(std::mt19937_64& random) {
    Blocks blocks;
    std::uintptr_t address = 1 << 22;
    for (std::size_t left = random() % 3000; left > 0; --left) {
        const auto length = [&] { return random() % (std::uint64_t{1} << (random() % 50 == 0 ? random() % 28 : 7)); };
        address += length() / 8 * 8;
        blocks.push_back(Block::exact({address, address + length()}, 0));
        address = blocks.back().extent().end / 8 * 8 + 8;
    }
    return blocks;
}

TEST(BlockIndex, FindsWhatASearchOfAllBlocksFinds) {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 20; ++trial) {
        const Blocks expected = random_blocks(random);
        std::vector<Blocks> parts(3);
        for (const Block& block : expected) parts[random() % parts.size()].push_back(block);
        for (Blocks& part : parts) std::ranges::shuffle(part, random);
        Blocks blocks;
        Progress progress;
        const BlockIndex index(parts, blocks, progress);
        ASSERT_TRUE(std::ranges::equal(blocks, expected, {}, &Block::extent, &Block::extent));
        ASSERT_EQ(index.size(), blocks.size());

        for (BlockId id = 0; id < blocks.size(); ++id) {
            const auto [start, end] = blocks[id].extent();
            const std::uintptr_t next = id + 1 < blocks.size() ? blocks[id + 1].address : end + (1 << 30);
            ASSERT_EQ(index.block_at(blocks, start), id);
            if (end == start) continue;
            ASSERT_EQ(index.block_at(blocks, start + random() % (end - start)), id);
            ASSERT_EQ(index.block_at(blocks, end - 1), id);
            ASSERT_EQ(index.block_at(blocks, end), kNoBlock);
            ASSERT_EQ(index.block_at(blocks, end + random() % (next - end)), kNoBlock);
        }
        for (const std::uintptr_t address : {std::uintptr_t{0}, std::uintptr_t{(1 << 22) - 1}, UINTPTR_MAX})
            EXPECT_EQ(index.block_at(blocks, address), kNoBlock);
    }
}

TEST(Coverage, HasEveryBlockAndNoPageThatNoneTouches) {
    std::mt19937_64 random(2);
    Blocks blocks = random_blocks(random);
    std::ranges::shuffle(blocks, random);
    Coverage coverage;
    for (const Block& block : blocks) coverage.add(block.extent());
    std::vector<Extent> extents;
    coverage.append_to(extents);
    extents = Coverage::joined(extents);

    for (const Block& block : blocks)
        EXPECT_TRUE(std::ranges::any_of(extents, [&](Extent extent) {
            return extent.contains(block.address) && block.extent().end <= extent.end;
        }));
    for (const Extent extent : extents)
        for (const std::uintptr_t address : {extent.start, extent.start + extent.size() / 2, extent.end - 1})
            EXPECT_TRUE(std::ranges::any_of(blocks, [&](const Block& block) {
                const std::uintptr_t page = address / Coverage::kPageBytes * Coverage::kPageBytes;
                return block.address < page + Coverage::kPageBytes && block.extent().end >= page;
            }));
}

TEST(PointerFilter, KeepsOnePointerFromALargeBlockToEachTarget) {
    const std::vector<Extent> large{{0x10000, 0x20000}, {0x20010, 0x30004}};
    const std::vector<Extent> covered{large[0], large[1], {0x50000, 0x51000}};
    PointerFilter filter(covered, large);
    EXPECT_FALSE(filter.keeps(0x10000, 0x40000));
    EXPECT_TRUE(filter.keeps(0x10000, 0x20010));
    EXPECT_FALSE(filter.keeps(0x10008, 0x2fff0));
    EXPECT_TRUE(filter.keeps(0x10010, 0x50000));
    EXPECT_TRUE(filter.keeps(0x10018, 0x50020));  // It may be another small block.
    EXPECT_FALSE(filter.keeps(0x10020, 0x50000));
    EXPECT_TRUE(filter.keeps(0x20010, 0x50000));
    for (const std::uintptr_t address : {0x50000, 0x50008}) EXPECT_TRUE(filter.keeps(address, 0x10000));
}

}  // namespace
}  // namespace mc::native
