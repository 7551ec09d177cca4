#include "native/monitor/block_index.hpp"

#include <bit>
#include <map>
#include <numeric>
#include <utility>

#include "native/monitor/recent_entries.hpp"

namespace mc::native {

// A counting sort by region, and then one of each region, which fits in the cache, by cell.
BlockIndex::BlockIndex(std::vector<Blocks> parts, Blocks& blocks, Progress& progress) {
    RecentEntries<BlockId> places;
    const auto for_each_place = [&](auto&& visit) {
        for (const Blocks& part : parts)
            for (const Block& block : part) {
                visit(places[block.address >> kRegionBits], block);
                progress.step();
            }
    };
    for_each_place([](BlockId& count, Block) { ++count; });
    BlockId count = 0;
    for (auto& [number, place] : places.all()) count += std::exchange(place, count);
    blocks.resize(count);
    for_each_place([&](BlockId& place, Block block) { blocks[place++] = block; });
    parts.clear();

    cells_.reserve(blocks.size() + 2 * (places.all().size() + 1));
    std::vector<Block> scratch;
    for (const auto& [number, end] : places.all()) {
        sort_region(std::span(blocks).subspan(size(), end - size()), scratch);
        progress.check();
    }
}

void BlockIndex::sort_region(std::span<Block> blocks, std::vector<Block>& scratch) {
    const BlockId first = size();
    const std::size_t cell_count = std::bit_floor(blocks.size());
    const Region& region = regions_.emplace_back(Region{blocks.front().address >> kRegionBits,
                                                        static_cast<std::uint32_t>(cells_.size() - 1),
                                                        kRegionBits - std::countr_zero(cell_count)});
    const auto cell_of = [&](const Block& block) { return block.address % (1U << kRegionBits) >> region.cell_bits; };
    cells_.resize(cells_.size() + cell_count, 0);
    const std::span<BlockId> cells = std::span(cells_).subspan(region.first_cell);
    for (const Block& block : blocks) ++cells[cell_of(block)];
    std::partial_sum(cells.begin(), cells.end(), cells.begin());
    scratch.assign(blocks.begin(), blocks.end());
    for (const Block& block : scratch) blocks[--cells[cell_of(block)] - first] = block;
    for (std::size_t cell = 0; cell < cell_count; ++cell)
        if (cells[cell + 1] - cells[cell] > 1)
            std::ranges::sort(blocks.subspan(cells[cell] - first, cells[cell + 1] - cells[cell]), {}, &Block::address);
    cells_.push_back(size());
}

BlockIndex::Region BlockIndex::find_region(std::uintptr_t number) const {
    const auto next = std::ranges::lower_bound(regions_, number, {}, &Region::number);
    if (next == regions_.end()) return {number, static_cast<std::uint32_t>(cells_.size() - 2)};
    return next->number == number ? *next : Region{number, next->first_cell - 1};
}

}  // namespace mc::native
