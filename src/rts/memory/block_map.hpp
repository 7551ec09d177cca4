// What is known of an address in the heap's range without reading the object there.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rts/closure/closure.hpp"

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

// It only points to the tables, so a loop can have a copy in registers.
class BlockMap {
public:
    bool contains(const void* address) const { return offset_of(address) < size_bytes_; }
    std::size_t number_of(const void* address) const { return offset_of(address) >> kBlockShift; }
    Space space_of(const void* address) const { return spaces_[number_of(address)]; }

    // See Note [Marking].
    bool is_marked(const void* object) const { return (marks_[mark_index(object)] & mark_bit(object)) != 0; }
    void mark(const void* object) const { marks_[mark_index(object)] |= mark_bit(object); }
    std::uint32_t& marked_words(const void* address) const { return marked_words_[number_of(address)]; }

protected:
    static constexpr std::size_t kMarksPerWord = 64;

    std::size_t offset_of(const void* address) const { return reinterpret_cast<Word>(address) - base_; }
    std::size_t mark_index(const void* object) const { return offset_of(object) / kWordBytes / kMarksPerWord; }
    static Word mark_bit(const void* object) {
        return Word{1} << (reinterpret_cast<Word>(object) / kWordBytes % kMarksPerWord);
    }

    Word base_ = 0;
    std::size_t size_bytes_ = 0;
    Space* spaces_ = nullptr;
    Word* marks_ = nullptr;                  // A bit for each word.
    std::uint32_t* marked_words_ = nullptr;  // For each block, the size of its marked objects.
};

}  // namespace mc::rts
