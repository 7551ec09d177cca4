// Huge pages for large arrays: they take fewer faults to fill, and fewer misses of the TLB to read at random.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <vector>

namespace mc::mpl {

inline constexpr std::size_t kHugePageBytes = std::size_t{2} << 20U;

// Only advice, and only for the huge pages that lie wholly within the piece.
inline void ask_for_huge_pages(void* piece, std::size_t bytes) {
    if (std::align(kHugePageBytes, kHugePageBytes, piece, bytes) != nullptr)
        madvise(piece, bytes / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
}

template <class T>
struct HugePageAllocator : std::allocator<T> {
    T* allocate(std::size_t count) {
        T* const items = std::allocator<T>::allocate(count);
        ask_for_huge_pages(items, count * sizeof(T));  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
        return items;
    }

    // Growing leaves new numbers as they are, so that they are written once and their pages not yet touched.
    template <class Item>
    void construct(Item* item) {
        ::new (static_cast<void*>(item)) Item;
    }
};

template <class T>
using HugeVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace mc::mpl
