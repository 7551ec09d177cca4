#include "rts/memory/blocks.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <functional>
#include <new>

#include "mpl/huge_pages.hpp"

namespace mc::rts {
namespace {

using mpl::kHugePageBytes;

constexpr std::size_t kLeastBlockBytes = std::size_t{32} << 20U;

constexpr std::size_t round_up(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

}  // namespace

// Twice the machine's memory, because a major collection needs room for a copy and the system may have swap.
Blocks::Blocks(std::size_t nursery_bytes)
    : memory_(2 * physical_memory_bytes() + nursery_bytes + kLeastBlockBytes, nursery_bytes + kLeastBlockBytes),
      space_memory_(memory_.size_bytes() >> kBlockShift),
      mark_memory_(memory_.size_bytes() / kMarksPerWord),
      marked_words_memory_(space_memory_.size_bytes() * sizeof(std::uint32_t)),
      first_block_offset_(round_up(nursery_bytes, kBlockBytes)),
      untouched_offset_(first_block_offset_) {
    base_ = round_up(reinterpret_cast<Word>(memory_.begin()), kHugePageBytes);
    // The spare block at the end lets the collector read a little past any object.
    size_bytes_ = (memory_.size_bytes() - kHugePageBytes - kBlockBytes) / kBlockBytes * kBlockBytes;
    spaces_ = reinterpret_cast<Space*>(space_memory_.begin());
    marks_ = reinterpret_cast<Word*>(mark_memory_.begin());
    marked_words_ = reinterpret_cast<std::uint32_t*>(marked_words_memory_.begin());
    std::fill_n(spaces_, untouched_offset_ >> kBlockShift, Space::Fresh);
    // Only advice: without huge pages a growing heap spends much of its time in page faults.
    madvise(nursery(), size_bytes_, MADV_HUGEPAGE);
}

void Blocks::clear_marks(const Block& block) {
    std::fill_n(&marks_[mark_index(block.begin)], kBlockWords / kMarksPerWord, 0);
    marked_words(block.begin) = 0;
}

Block Blocks::take(Space space) {
    Word* begin = nullptr;
    if (std::vector<Word*>& pool = resident_.empty() ? released_ : resident_; !pool.empty()) {
        begin = pool.back();
        pool.pop_back();
    } else {
        if (untouched_offset_ == size_bytes_) throw std::bad_alloc();
        begin = nursery() + untouched_offset_ / kWordBytes;
        untouched_offset_ += kBlockBytes;
    }
    const Block block{begin, begin};
    set_space(block, space);
    return block;
}

Block Blocks::take_copy_of(const Block& original) {
    Block copy = take(Space::Old);
    copy.free = std::copy(original.begin, original.free, copy.begin);
    std::copy_n(&marks_[mark_index(original.begin)], kBlockWords / kMarksPerWord, &marks_[mark_index(copy.begin)]);
    return copy;
}

void Blocks::give_back(const Block& block) {
    set_space(block, Space::Free);
    resident_.push_back(block.begin);
}

void Blocks::trim(std::size_t keep_bytes) {
    // Low addresses are taken first, so the blocks in use stay together and neighbours are released in one call.
    std::sort(resident_.begin(), resident_.end(), std::greater<>());
    const auto kept =
        resident_.end() - static_cast<std::ptrdiff_t>(std::min(resident_.size(), keep_bytes / kBlockBytes));
    for (auto first = resident_.begin(); first != kept;) {
        auto last = first + 1;
        while (last != kept && *last + kBlockWords == last[-1]) ++last;
        madvise(last[-1], static_cast<std::size_t>(last - first) * kBlockBytes, MADV_DONTNEED);
        first = last;
    }
    released_.insert(released_.end(), resident_.begin(), kept);
    resident_.erase(resident_.begin(), kept);
}

}  // namespace mc::rts
