// Anonymous mappings. Each is recorded, in whole pages, whether or not blocks are sampled.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdarg>

#include "native/preload/hooks/allocation.hpp"
#include "native/preload/loader/next.hpp"

namespace mc::native {
namespace {

using Map = void*(void*, size_t, int, int, int, off_t);

constinit Next<Map> next_mmap("mmap");
constinit Next<Map> next_mmap64("mmap64");
constinit Next<int(void*, size_t)> next_munmap("munmap");
constinit Next<void*(void*, size_t, size_t, int, void*)> next_mremap("mremap");

Extent pages_of(const void* address, size_t bytes) {
    const auto start = reinterpret_cast<std::uintptr_t>(address);
    const auto page = static_cast<size_t>(getpagesize());
    return {start, start + (bytes + page - 1) / page * page};
}

// The kernel refuses anything else, and then releases nothing.
bool is_releasable(Extent extent) { return extent.start % getpagesize() == 0 && extent.end > extent.start; }

// What the allocator maps is counted as it hands it out, and what cannot be touched is only a reserve of addresses.
void* after_mapping(void* mapped, size_t bytes, int protection, int flags, const void* caller) {
    if (mapped == MAP_FAILED || this_thread.is_busy || !has_started_tracking() || is_in_allocator(caller))
        return mapped;
    if ((flags & MAP_ANONYMOUS) != 0 && protection != PROT_NONE) {
        record_mapping(pages_of(mapped, bytes));
    } else if ((flags & MAP_FIXED) != 0) {
        record_unmapping(pages_of(mapped, bytes));
    }
    return mapped;
}

}  // namespace

MC_EXPORTED void* mmap(void* address, size_t bytes, int protection, int flags, int descriptor, off_t offset) noexcept {
    void* const mapped = next_mmap(address, bytes, protection, flags, descriptor, offset);
    return after_mapping(mapped, bytes, protection, flags, __builtin_return_address(0));
}

MC_EXPORTED void* mmap64(void* address, size_t bytes, int protection, int flags, int descriptor,
                         off64_t offset) noexcept {
    void* const mapped = next_mmap64(address, bytes, protection, flags, descriptor, offset);
    return after_mapping(mapped, bytes, protection, flags, __builtin_return_address(0));
}

MC_EXPORTED int munmap(void* address, size_t bytes) noexcept {
    const Extent pages = pages_of(address, bytes);
    if (is_releasable(pages) && !is_in_allocator(__builtin_return_address(0))) record_unmapping(pages);
    return next_munmap(address, bytes);
}

MC_EXPORTED void* mremap(void* address, size_t old_bytes, size_t new_bytes, int flags, ...) noexcept {
    va_list rest;
    va_start(rest, flags);
    void* const target = (flags & MREMAP_FIXED) != 0 ? va_arg(rest, void*) : nullptr;
    va_end(rest);

    const Extent old_pages = pages_of(address, old_bytes);
    const bool was_recorded =
        is_releasable(old_pages) && !is_in_allocator(__builtin_return_address(0)) && record_unmapping(old_pages) > 0;
    void* const moved = next_mremap(address, old_bytes, new_bytes, flags, target);
    if (was_recorded) record_mapping(moved == MAP_FAILED ? old_pages : pages_of(moved, new_bytes));
    return moved;
}

}  // namespace mc::native
