// Which words a snapshot has to keep. Otherwise an arena full of pointers into itself, or an array of integers that
// look like addresses, would be copied whole.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "native/protocol/block.hpp"

namespace mc::native {

class PointerFilter {
public:
    // Each list is in order of address, and its extents are apart. There must be some memory that is covered.
    PointerFilter(std::span<const Extent> covered, std::span<const Extent> large_blocks)
        : bounds_{covered.front().start, covered.back().end},
          covered_(covered),
          referrers_(large_blocks),
          targets_(large_blocks) {}

    // No value outside these is kept.
    Extent bounds() const { return bounds_; }

    // False if the value points to no block, or if the large block at `address` is known to point to the same one.
    bool keeps(std::uintptr_t address, std::uintptr_t value) {
        if (covered_.at(value) == nullptr) return false;
        const Extent* const referrer = referrers_.at(address);
        if (referrer == nullptr || !referrer->contains(address + sizeof value - 1)) return true;
        const Extent* const target = targets_.at(value);
        const std::pair pointer(referrer->start, target != nullptr ? target->start : value);
        return std::exchange(recent_[pointer.second * 0x9E3779B97F4A7C15 >> (64 - kRecentBits)], pointer) != pointer;
    }

private:
    static constexpr unsigned kRecentBits = 16;

    // It remembers the extent, or the gap, that it found last.
    class Search {
    public:
        explicit Search(std::span<const Extent> extents) : extents_(extents) {}

        const Extent* at(std::uintptr_t address) {
            if (last_.contains(address)) return found_;
            const auto next = std::ranges::upper_bound(extents_, address, {}, &Extent::end);
            found_ = next != extents_.end() && next->contains(address) ? &*next : nullptr;
            const Extent gap{next != extents_.begin() ? next[-1].end : 0,
                             next != extents_.end() ? next->start : UINTPTR_MAX};
            last_ = found_ != nullptr ? *found_ : gap;
            return found_;
        }

    private:
        std::span<const Extent> extents_;
        Extent last_{};
        const Extent* found_ = nullptr;
    };

    Extent bounds_;
    Search covered_;
    Search referrers_;
    Search targets_;
    std::vector<std::pair<std::uintptr_t, std::uintptr_t>> recent_{std::size_t{1} << kRecentBits};
};

}  // namespace mc::native
