// A table in shared memory that grows without moving its entries.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace mc::native {

// The part that is in the shared state. Each later chunk is a segment of its own, as large as all before it.
template <class Entry, unsigned FirstBits, unsigned MostBits>
struct SharedTable {
    using Item = Entry;
    static constexpr unsigned kFirstBits = FirstBits;
    static constexpr std::uint32_t kMostEntries = std::uint32_t{1} << MostBits;

    std::atomic<std::uint32_t> count;
    std::array<Entry, std::size_t{1} << FirstBits> first_chunk;
};

// Where one process has the chunks of a `SharedTable`.
template <class Table>
class TableView {
public:
    using Entry = typename Table::Item;

    void open(Table& table) {
        chunks_[0] = table.first_chunk.data();
        capacity_ = table.first_chunk.size();
    }

    std::uint32_t capacity() const { return capacity_; }
    bool can_grow() const { return capacity_ < Table::kMostEntries; }
    std::size_t next_chunk_bytes() const { return capacity_ * sizeof(Entry); }

    void add_chunk(void* memory) {
        chunks_[chunk_of(capacity_)] = static_cast<Entry*>(memory);
        capacity_ *= 2;
    }

    Entry& operator[](std::uint32_t index) const {
        const unsigned chunk = chunk_of(index);
        return chunks_[chunk][chunk == 0 ? index : index - std::bit_floor(index)];
    }

private:
    static constexpr unsigned chunk_of(std::uint32_t index) { return std::bit_width(index >> Table::kFirstBits); }

    std::array<Entry*, chunk_of(Table::kMostEntries)> chunks_{};
    std::uint32_t capacity_ = 0;
};

}  // namespace mc::native
