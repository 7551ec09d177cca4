// Huge pages for large arrays: they take fewer faults to fill, and fewer misses of the TLB to read at random.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <vector>

namespace mc::mpl {

// Only advice, and only for the huge pages that lie wholly within the piece.
inline void ask_for_huge_pages(void* piece, std::size_t bytes) {
    constexpr std::size_t kHugePageBytes = std::size_t{2} << 20U;
    if (std::align(kHugePageBytes, kHugePageBytes, piece, bytes) != nullptr)
        madvise(piece, bytes / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
}

template <class T>
struct HugePageAllocator : std::allocator<T> {
    template <class Other>
    struct rebind {                              // NOLINT(readability-identifier-naming): the standard's name.
        using other = HugePageAllocator<Other>;  // NOLINT(readability-identifier-naming)
    };

    T* allocate(std::size_t count) {
        T* const items = std::allocator<T>::allocate(count);
        ask_for_huge_pages(items, count * sizeof(T));  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
        return items;
    }
};

template <class T>
using HugeVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace mc::mpl
