// The malloc family. The C library's other allocating functions, such as strdup, call these.
#include <malloc.h>

#include <cstdlib>

#include "native/preload/hooks/allocation.hpp"
#include "native/preload/loader/next.hpp"

namespace mc::native {
namespace {

using std::size_t;

constinit Next<void*(size_t, size_t)> next_calloc("calloc");
constinit Next<void*(void*, size_t)> next_realloc("realloc");
constinit Next<void*(size_t, size_t)> next_memalign("memalign");
constinit Next<void*(size_t, size_t)> next_aligned_alloc("aligned_alloc");
constinit Next<int(void**, size_t, size_t)> next_posix_memalign("posix_memalign");
constinit Next<void*(size_t)> next_valloc("valloc");
constinit Next<void*(size_t)> next_pvalloc("pvalloc");

// The two commonest start as functions that find the definition, so that no call has to test for it. See bench/native.
void* find_malloc(size_t bytes);
void find_free(void* block);

constinit std::atomic<void* (*)(size_t)> malloc_definition = find_malloc;
constinit std::atomic<void (*)(void*)> free_definition = find_free;

void* next_malloc(size_t bytes) { return malloc_definition.load(std::memory_order_relaxed)(bytes); }
void next_free(void* block) { free_definition.load(std::memory_order_relaxed)(block); }

void* find_malloc(size_t bytes) {
    malloc_definition = reinterpret_cast<void* (*)(size_t)>(next_definition("malloc"));
    return next_malloc(bytes);
}

void find_free(void* block) {
    free_definition = reinterpret_cast<void (*)(void*)>(next_definition("free"));
    next_free(block);
}

[[gnu::noinline]] void release_and_free(void* block) {
    record_release(block);
    next_free(block);
}

}  // namespace

MC_EXPORTED void* malloc(size_t bytes) noexcept {
    return allocate_sampled(bytes, [=] { return next_malloc(bytes); });
}

MC_EXPORTED void free(void* block) noexcept {
    if (may_be_recorded(block)) [[unlikely]]
        return release_and_free(block);
    next_free(block);
}

MC_EXPORTED void* calloc(size_t count, size_t size) noexcept {
    if (loader_code.contains(reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)))) [[unlikely]]
        on_loader_allocation();
    return allocate_sampled(product(count, size), [=] { return next_calloc(count, size); });
}

MC_EXPORTED void* realloc(void* block, size_t bytes) noexcept {
    const auto resize = [=] { return allocate_sampled(bytes, [=] { return next_realloc(block, bytes); }); };
    return may_be_recorded(block) ? resize_block(block, bytes, resize) : resize();
}

MC_EXPORTED void* memalign(size_t alignment, size_t bytes) noexcept {
    return allocate_sampled(bytes, [=] { return next_memalign(alignment, bytes); });
}

MC_EXPORTED void* aligned_alloc(size_t alignment, size_t bytes) noexcept {
    return allocate_sampled(bytes, [=] { return next_aligned_alloc(alignment, bytes); });
}

MC_EXPORTED int posix_memalign(void** block, size_t alignment, size_t bytes) noexcept {
    int error = 0;
    allocate_sampled(bytes,
                     [&] { return (error = next_posix_memalign(block, alignment, bytes)) == 0 ? *block : nullptr; });
    return error;
}

MC_EXPORTED void* valloc(size_t bytes) noexcept {
    return allocate_sampled(bytes, [=] { return next_valloc(bytes); });
}

MC_EXPORTED void* pvalloc(size_t bytes) noexcept {
    return allocate_sampled(bytes, [=] { return next_pvalloc(bytes); });
}

}  // namespace mc::native
