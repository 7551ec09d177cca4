// Finds the block at an address among millions in constant time. See `bench/native retainers`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "census/heap/prefetch.hpp"
#include "mpl/huge_pages.hpp"
#include "native/monitor/progress.hpp"
#include "native/protocol/block.hpp"

namespace mc::native {

using BlockId = std::uint32_t;
inline constexpr BlockId kNoBlock = UINT32_MAX;

using Blocks = mpl::HugeVector<Block>;

// Addresses are cut into regions, and a region in which blocks start into about as many cells as it has blocks.
class BlockIndex {
public:
    BlockIndex() = default;

    // Joins the parts into `blocks`, in order of address. The members below take those, and ignore any added since.
    BlockIndex(std::vector<Blocks> parts, Blocks& blocks, Progress& progress);

    BlockId size() const { return cells_.back(); }

    // The block that has this address in it.
    BlockId block_at(std::span<const Block> blocks, std::uintptr_t address) const {
        const BlockId* const cell = cell_at(address);
        const auto after =
            std::ranges::upper_bound(blocks.begin() + cell[0], blocks.begin() + cell[1], address, {}, &Block::address);
        if (after == blocks.begin()) return kNoBlock;
        const Block& block = after[-1];
        const bool is_inside = address == block.address || address - block.address < block.bytes;
        return is_inside ? static_cast<BlockId>(after - 1 - blocks.begin()) : kNoBlock;
    }

    // The first must come some time before the second, which reads what it fetches.
    void prefetch_cell(std::uintptr_t address) const { census::prefetch(cell_at(address)); }
    void prefetch_block(std::span<const Block> blocks, std::uintptr_t address) const {
        census::prefetch(blocks.data() + *cell_at(address));
    }

private:
    static constexpr unsigned kRegionBits = 22;

    struct Region {
        std::uintptr_t number = UINTPTR_MAX;
        std::uint32_t first_cell = 0;  // In a region with no blocks, an empty one where they would be.
        std::uint32_t cell_bits = kRegionBits;
    };

    const BlockId* cell_at(std::uintptr_t address) const {
        const std::uintptr_t number = address >> kRegionBits;
        Region& region = recent_regions_[number % recent_regions_.size()];
        if (region.number != number) region = find_region(number);
        return &cells_[region.first_cell + (address % (1U << kRegionBits) >> region.cell_bits)];
    }

    Region find_region(std::uintptr_t number) const;
    void sort_region(std::span<Block> blocks, std::vector<Block>& scratch);

    std::vector<Region> regions_;           // In order. Each is followed by an empty cell, as is the start.
    mpl::HugeVector<BlockId> cells_{0, 0};  // The first block of each, and then the number of all.
    mutable std::vector<Region> recent_regions_ = std::vector<Region>(4096);
};

}  // namespace mc::native
