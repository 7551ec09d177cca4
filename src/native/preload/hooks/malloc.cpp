// The malloc family. The C library's other allocating functions, such as strdup and reallocarray, call these.
#include <malloc.h>

#include <cstdlib>

#include "native/preload/hooks/allocation.hpp"
#include "native/preload/hooks/next.hpp"

namespace mc::native {
namespace {

using std::size_t;

constinit Next<void*(size_t)> next_malloc("malloc");
constinit Next<void*(size_t, size_t)> next_calloc("calloc");
constinit Next<void*(void*, size_t)> next_realloc("realloc");
constinit Next<void(void*)> next_free("free");
constinit Next<void*(size_t, size_t)> next_memalign("memalign");
constinit Next<void*(size_t, size_t)> next_aligned_alloc("aligned_alloc");
constinit Next<int(void**, size_t, size_t)> next_posix_memalign("posix_memalign");
constinit Next<void*(size_t)> next_valloc("valloc");
constinit Next<void*(size_t)> next_pvalloc("pvalloc");

[[gnu::noinline]] void release_and_free(void* block) {
    record_release(block);
    next_free(block);
}

// A search clears the message that dlerror has waiting, and dlerror itself allocates and frees.
[[gnu::constructor]] void find_allocator() {
    next_malloc.function();
    next_calloc.function();
    next_realloc.function();
    next_free.function();
}

}  // namespace

MC_HOOK void* malloc(size_t bytes) noexcept {
    return allocate_sampled(bytes, [=] { return next_malloc(bytes); });
}

MC_HOOK void free(void* block) noexcept { may_be_recorded(block) ? release_and_free(block) : next_free(block); }

// If the product overflows, the allocator refuses.
MC_HOOK void* calloc(size_t count, size_t size) noexcept {
    return allocate_sampled(count * size, [=] { return next_calloc(count, size); });
}

MC_HOOK void* realloc(void* block, size_t bytes) noexcept {
    const Block before = may_be_recorded(block) ? record_release(block) : Block{};
    void* const moved = allocate_sampled(bytes, [=] { return next_realloc(block, bytes); });
    if (moved == nullptr && bytes > 0) restore_block(before);
    return moved;
}

MC_HOOK void* memalign(size_t alignment, size_t bytes) noexcept {
    return allocate_sampled(bytes, [=] { return next_memalign(alignment, bytes); });
}

MC_HOOK void* aligned_alloc(size_t alignment, size_t bytes) noexcept {
    return allocate_sampled(bytes, [=] { return next_aligned_alloc(alignment, bytes); });
}

MC_HOOK int posix_memalign(void** block, size_t alignment, size_t bytes) noexcept {
    int error = 0;
    allocate_sampled(bytes,
                     [&] { return (error = next_posix_memalign(block, alignment, bytes)) == 0 ? *block : nullptr; });
    return error;
}

MC_HOOK void* valloc(size_t bytes) noexcept {
    return allocate_sampled(bytes, [=] { return next_valloc(bytes); });
}

MC_HOOK void* pvalloc(size_t bytes) noexcept {
    return allocate_sampled(bytes, [=] { return next_pvalloc(bytes); });
}

}  // namespace mc::native
