// The one range of addresses that holds every object which can move: the nursery, and then equal blocks.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "rts/memory/block_map.hpp"
#include "rts/memory/mapping.hpp"

namespace mc::rts {

struct Block {
    Word* begin;
    Word* free;  // Objects fill it up to here.

    Word* end() const { return begin + kBlockWords; }
};

class Blocks : public BlockMap {
public:
    explicit Blocks(std::size_t nursery_bytes);

    Word* nursery() const { return reinterpret_cast<Word*>(base_); }

    std::size_t size_bytes() const { return size_bytes_; }
    // Of the blocks that are in use, or are free and still have their memory.
    std::size_t held_bytes() const { return untouched_offset_ - first_block_offset_ - released_.size() * kBlockBytes; }

    void set_space(const Block& block, Space space) { spaces_[number_of(block.begin)] = space; }

    // See Note [Marking].
    void clear_marks(const Block& block);
    void for_each_marked(const Block& block, std::invocable<Closure&> auto&& visit) const {
        for (Word* first = block.begin; first < block.free; first += kMarksPerWord) {
            // The processor's own prefetching stops at each page. See bench/programs/big_heap.
            for (std::size_t line = 0; line < kMarksPerWord; line += kLineWords) {
                __builtin_prefetch(first + kWordsAhead + line);
            }
            for (Word marks = marks_[mark_index(first)]; marks != 0; marks &= marks - 1) {
                visit(*reinterpret_cast<Closure*>(first + std::countr_zero(marks)));
            }
        }
    }

    // Throws std::bad_alloc when the range is used up.
    Block take(Space space);
    // An old block with the same words and marks.
    Block take_copy_of(const Block& original);
    void give_back(const Block& block);

    // Returns to the system the memory of the free blocks beyond this many bytes.
    void trim(std::size_t keep_bytes);

private:
    static constexpr std::size_t kLineWords = 8;
    static constexpr std::size_t kWordsAhead = 256;

    Mapping memory_;
    Mapping space_memory_;
    Mapping mark_memory_;
    Mapping marked_words_memory_;
    std::size_t first_block_offset_;
    std::size_t untouched_offset_;
    std::vector<Word*> resident_;  // Free blocks that still have their memory.
    std::vector<Word*> released_;
};

}  // namespace mc::rts
