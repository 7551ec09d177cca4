// The one range of addresses that holds every object which can move: the nursery, and then equal blocks.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "rts/closure/closure.hpp"
#include "rts/memory/mapping.hpp"

namespace mc::rts {

inline constexpr unsigned kBlockShift = 16;
inline constexpr std::size_t kBlockBytes = std::size_t{1} << kBlockShift;
inline constexpr std::size_t kBlockWords = kBlockBytes / kWordBytes;

// What a block holds. A collection copies out of Fresh and Condemned.
enum class Space : std::uint8_t {
    Free,
    Old,
    Survivor,   // Has lived through one collection.
    Fresh,      // Allocated since the last collection.
    Condemned,  // Was Survivor or Old when the collection under way began.
    Marking,    // Was Old, and is full enough for its objects to stay where they are. See Note [Marking].
};

struct Block {
    Word* begin;
    Word* free;  // Objects fill it up to here.

    Word* end() const { return begin + kBlockWords; }
};

class Blocks {
public:
    explicit Blocks(std::size_t nursery_bytes);

    Word* nursery() const { return reinterpret_cast<Word*>(base_); }

    std::size_t size_bytes() const { return size_bytes_; }
    // Of the blocks that are in use, or are free and still have their memory.
    std::size_t held_bytes() const { return untouched_offset_ - first_block_offset_ - released_.size() * kBlockBytes; }
    std::size_t number_of(const void* address) const { return offset_of(address) >> kBlockShift; }

    bool contains(const void* address) const { return offset_of(address) < size_bytes_; }
    Space space_of(const void* address) const { return spaces_[offset_of(address) >> kBlockShift]; }
    void set_space(const Block& block, Space space) { spaces_[offset_of(block.begin) >> kBlockShift] = space; }

    // See Note [Marking].
    void clear_marks(const Block& block);
    bool is_marked(const void* object) const { return (marks_[mark_index(object)] & mark_bit(object)) != 0; }
    void mark(const void* object) { marks_[mark_index(object)] |= mark_bit(object); }
    std::uint32_t& marked_words(const void* address) { return marked_words_[offset_of(address) >> kBlockShift]; }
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
    static constexpr std::size_t kMarksPerWord = 64;
    static constexpr std::size_t kLineWords = 8;
    static constexpr std::size_t kWordsAhead = 256;

    std::size_t mark_index(const void* object) const { return offset_of(object) / kWordBytes / kMarksPerWord; }
    static Word mark_bit(const void* object) {
        return Word{1} << (reinterpret_cast<Word>(object) / kWordBytes % kMarksPerWord);
    }
    std::size_t offset_of(const void* address) const { return reinterpret_cast<Word>(address) - base_; }

    Mapping memory_;
    Mapping space_memory_;
    Mapping mark_memory_;
    Mapping marked_words_memory_;
    Word base_;
    std::size_t size_bytes_;
    Space* spaces_;
    Word* marks_;                  // A bit for each word.
    std::uint32_t* marked_words_;  // For each block, the size of its marked objects.
    std::size_t first_block_offset_;
    std::size_t untouched_offset_;
    std::vector<Word*> resident_;  // Free blocks that still have their memory.
    std::vector<Word*> released_;
};

}  // namespace mc::rts
