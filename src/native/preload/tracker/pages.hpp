// Memory for our own tables, straight from the kernel: neither the program's allocator nor our hooks see it.
#pragma once

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <span>

#include "native/protocol/block.hpp"

namespace mc::native {

// Null if there is no room. Leaves errno as it was.
inline void* map_pages(std::size_t bytes, int flags = MAP_PRIVATE | MAP_ANONYMOUS, int descriptor = -1) {
    const int saved_errno = errno;
    const long address = syscall(SYS_mmap, nullptr, bytes, PROT_READ | PROT_WRITE, flags, descriptor, 0L);
    errno = saved_errno;
    return address == -1 ? nullptr : reinterpret_cast<void*>(address);
}

// Zeros; empty if there is no room.
template <class T>
std::span<T> map_table(std::size_t count) {
    auto* const items = static_cast<T*>(map_pages(count * sizeof(T)));
    return {items, items == nullptr ? 0 : count};
}

// Leaves errno as it was.
template <class T>
void ask_for_huge_pages(std::span<T> table) {
    const int saved_errno = errno;
    syscall(SYS_madvise, table.data(), table.size_bytes(), MADV_HUGEPAGE);
    errno = saved_errno;
}

template <class T>
void unmap_table(std::span<T> table) {
    if (!table.empty()) syscall(SYS_munmap, table.data(), table.size_bytes());
}

template <class T>
Extent extent_of(std::span<T> table) {
    const auto start = reinterpret_cast<std::uintptr_t>(table.data());
    return {start, start + table.size_bytes()};
}

}  // namespace mc::native
