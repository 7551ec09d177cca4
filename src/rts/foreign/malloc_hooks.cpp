// Tells Allocations of every block. The program defines the C library's allocation functions, and hands each call on to
// the next definition, which may be that of a preloaded allocator.
#include <dlfcn.h>
#include <malloc.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "rts/foreign/allocations.hpp"

using mc::rts::Allocations;

#ifdef __SANITIZE_ADDRESS__

// The sanitizer must define them itself, and has hooks for the purpose.
extern "C" void __sanitizer_malloc_hook(const void* block, std::size_t bytes) {
    Allocations::note_allocation(block, bytes);
}
extern "C" void __sanitizer_free_hook(const void* block) { Allocations::note_free(block); }

#else

namespace {

constinit thread_local bool is_looking_up = false;

// Null while dlsym itself is allocating, which it can do without.
template <auto& kFunction>
decltype(&kFunction) next_definition(const char* name) {
    constinit static std::atomic<void*> next = nullptr;
    if (next.load(std::memory_order_relaxed) == nullptr && !std::exchange(is_looking_up, true)) {
        next = dlsym(RTLD_NEXT, name);
        is_looking_up = false;
    }
    return reinterpret_cast<decltype(&kFunction)>(next.load(std::memory_order_relaxed));
}

template <auto& kFunction>
void* allocate_with(const char* name, std::size_t bytes, auto... arguments) {
    const auto next = next_definition<kFunction>(name);
    void* const block = next != nullptr ? next(arguments...) : nullptr;
    Allocations::note_allocation(block, bytes);
    return block;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

void* malloc(std::size_t bytes) noexcept { return allocate_with<malloc>("malloc", bytes, bytes); }

void* calloc(std::size_t count, std::size_t size) noexcept {
    return allocate_with<calloc>("calloc", count * size, count, size);
}

void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
    return allocate_with<aligned_alloc>("aligned_alloc", bytes, alignment, bytes);
}

void* memalign(std::size_t alignment, std::size_t bytes) noexcept {
    return allocate_with<memalign>("memalign", bytes, alignment, bytes);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t bytes) noexcept {
    const auto next = next_definition<posix_memalign>("posix_memalign");
    const int status = next != nullptr ? next(block, alignment, bytes) : ENOMEM;
    if (status == 0) Allocations::note_allocation(*block, bytes);
    return status;
}

void* realloc(void* block, std::size_t bytes) noexcept {
    const auto next = next_definition<realloc>("realloc");
    const std::optional<Allocations::Block> old = Allocations::note_free(block);
    void* const moved = next != nullptr ? next(block, bytes) : nullptr;
    Allocations::note_allocation(moved, bytes, old ? std::optional(old->stack) : std::nullopt);
    if (old && moved == nullptr && bytes != 0) Allocations::note_allocation(block, old->bytes, old->stack);
    return moved;
}

void free(void* block) noexcept {
    Allocations::note_free(block);
    if (const auto next = next_definition<free>("free"); next != nullptr) next(block);
}

}  // extern "C"
   // NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
