// The recorded blocks of the allocator, by address.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "mpl/huge_pages.hpp"
#include "native/preload/tracker/pages.hpp"
#include "native/protocol/shared_state.hpp"

namespace mc::native {

// Open addressing with linear probing. A removal closes its gap, so that a table which churns does not silt up.
class BlockTable {
public:
    // Says whether there is room for another block. While it is small, the table is kept sparse for speed.
    bool make_room() { return count_ < entries_.size() / 4 * (entries_.size() < 1 << 15 ? 1 : 3) || grow(); }

    // Gives the block that had this address before, if its release went unseen.
    Block insert(Block block) {
        __builtin_prefetch(&entries_[home_of(block.address + kLookAheadBytes)]);
        const Block before = std::exchange(entries_[position_of(block.address)], block);
        if (before.address == 0) ++count_;
        return before;
    }

    // It needs no lock. The program's own data has usually pushed the entry out of the cache; see bench/native.
    void prefetch(std::uintptr_t address) const {
        const std::uintptr_t first = hint_.first_entry.load(std::memory_order_relaxed);
        const std::size_t home = home_of(address, hint_.shift.load(std::memory_order_relaxed));
        __builtin_prefetch(reinterpret_cast<const void*>(first + home * sizeof(Block)));
    }

    // A block with no address stands for none.
    Block find(std::uintptr_t address) const { return entries_.empty() ? Block{} : entries_[position_of(address)]; }

    // Gives the block, or none.
    Block erase(std::uintptr_t address) {
        if (entries_.empty()) return {};
        std::size_t gap = position_of(address);
        const Block block = entries_[gap];
        if (block.address == 0) return block;
        for (std::size_t next = wrapped(gap + 1); entries_[next].address != 0; next = wrapped(next + 1)) {
            if (wrapped(next - home_of(entries_[next].address)) < wrapped(next - gap)) continue;
            entries_[std::exchange(gap, next)] = entries_[next];
        }
        entries_[gap] = {};
        --count_;
        return block;
    }

    std::span<const Block> entries() const { return entries_; }

private:
    static constexpr std::size_t kEntriesMovedAtOnce = mpl::kHugePageBytes / sizeof(Block);

    // A growing heap gives out rising addresses. See `bench/native retainers`.
    static constexpr std::uintptr_t kLookAheadBytes = 256;

    std::size_t wrapped(std::size_t position) const { return position & (entries_.size() - 1); }

    // The blocks that start in 128 bytes have their homes in one cache line.
    static std::size_t home_of(std::uintptr_t address, int shift) {
        return (address / 128 * 0x9E3779B97F4A7C15 >> shift) ^ (address / 32 % 4);
    }
    std::size_t home_of(std::uintptr_t address) const { return home_of(address, shift_); }

    std::size_t position_of(std::uintptr_t address) const {
        std::size_t position = home_of(address);
        while (entries_[position].address != address && entries_[position].address != 0)
            position = wrapped(position + 1);
        return position;
    }

    [[gnu::cold]] bool grow() {
        const std::span<Block> larger = map_table<Block>(std::max<std::size_t>(1024, 2 * entries_.size()));
        if (larger.empty()) return false;
        if (larger.size_bytes() > 4 * mpl::kHugePageBytes) ask_for_huge_pages(larger);
        const std::span<Block> old = std::exchange(entries_, larger);
        hint_.shift = shift_ = std::countl_zero(entries_.size() - 1);
        hint_.first_entry = reinterpret_cast<std::uintptr_t>(entries_.data());
        // Both tables are in order of hash, so the two together never have much more resident than the new one will.
        for (std::size_t first = 0; first < old.size(); first += kEntriesMovedAtOnce) {
            const std::span<Block> piece = old.subspan(first, std::min(kEntriesMovedAtOnce, old.size() - first));
            for (const Block& block : piece)
                if (block.address != 0) entries_[position_of(block.address)] = block;
            unmap_table(piece);
        }
        return true;
    }

    std::span<Block> entries_;
    std::size_t count_ = 0;
    int shift_ = 0;
    struct {
        std::atomic<std::uintptr_t> first_entry = 0;
        std::atomic<int> shift = 0;
    } hint_;
};

}  // namespace mc::native
