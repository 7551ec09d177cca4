// The memory that some blocks lie in, found without sorting them. A small one counts for the pages that it touches.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "native/monitor/recent_entries.hpp"
#include "native/protocol/block.hpp"

namespace mc::native {

class Coverage {
public:
    static constexpr std::uintptr_t kPageBytes = 4096;  // No system's are smaller.

    void add(Extent block) {
        if (block.size() > kPageBytes) return large_blocks_.push_back(block);
        const std::uintptr_t page = block.start / kPageBytes;
        add_page(page);
        if (block.end > (page + 1) * kPageBytes) add_page(page + 1);
    }

    const std::vector<Extent>& large_blocks() const { return large_blocks_; }

    // They may overlap.
    void append_to(std::vector<Extent>& extents) {
        extents.insert(extents.end(), large_blocks_.begin(), large_blocks_.end());
        for (const auto& [group, pages] : groups_.all())
            for (std::uint64_t rest = pages; rest != 0; rest &= rest - 1) {
                const std::uintptr_t start = (group * kGroupPages + std::countr_zero(rest)) * kPageBytes;
                if (extents.empty() || extents.back().end != start) extents.push_back({start, start});
                extents.back().end += kPageBytes;
            }
    }

    // In order of address, and apart.
    static std::vector<Extent> joined(std::vector<Extent> extents) {
        std::ranges::sort(extents, {}, &Extent::start);
        std::vector<Extent> joined;
        for (const Extent extent : extents) {
            if (joined.empty() || joined.back().end < extent.start) joined.push_back(extent);
            joined.back().end = std::max(joined.back().end, extent.end);
        }
        return joined;
    }

private:
    static constexpr std::uintptr_t kGroupPages = 64;

    void add_page(std::uintptr_t page) { groups_[page / kGroupPages] |= std::uint64_t{1} << page % kGroupPages; }

    std::vector<Extent> large_blocks_;
    RecentEntries<std::uint64_t> groups_;  // A bit for each page.
};

}  // namespace mc::native
