// Tells Allocations of every block. The program defines the C library's allocation functions, and hands each call on to
// the next definition, which may be that of a preloaded allocator.
#include <dlfcn.h>
#include <malloc.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>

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

struct Definitions {
    decltype(&::free) free;
    decltype(&::malloc) malloc;
    decltype(&::calloc) calloc;
    decltype(&::realloc) realloc;
    decltype(&::aligned_alloc) aligned_alloc;
    decltype(&::memalign) memalign;
    decltype(&::posix_memalign) posix_memalign;
};

template <typename Function>
void look_up(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

// The process's first allocation, which comes before any second thread, looks up all of them. A later call may come
// from `dlerror`, whose message dlsym would free. They are null while dlsym is allocating, which it can do without.
const Definitions& next_definitions() {
    constinit static Definitions next{};
    constinit static std::atomic<bool> has_begun = false;
    if (!has_begun.load(std::memory_order_relaxed) && !has_begun.exchange(true)) {
        look_up(next.free, "free");
        look_up(next.malloc, "malloc");
        look_up(next.calloc, "calloc");
        look_up(next.realloc, "realloc");
        look_up(next.aligned_alloc, "aligned_alloc");
        look_up(next.memalign, "memalign");
        look_up(next.posix_memalign, "posix_memalign");
    }
    return next;
}

void* allocate_with(auto* next, std::size_t bytes, auto... arguments) {
    void* const block = next != nullptr ? next(arguments...) : nullptr;
    Allocations::note_allocation(block, bytes);
    return block;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

void* malloc(std::size_t bytes) noexcept { return allocate_with(next_definitions().malloc, bytes, bytes); }

void* calloc(std::size_t count, std::size_t size) noexcept {
    return allocate_with(next_definitions().calloc, count * size, count, size);
}

void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
    return allocate_with(next_definitions().aligned_alloc, bytes, alignment, bytes);
}

void* memalign(std::size_t alignment, std::size_t bytes) noexcept {
    return allocate_with(next_definitions().memalign, bytes, alignment, bytes);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t bytes) noexcept {
    const auto next = next_definitions().posix_memalign;
    const int status = next != nullptr ? next(block, alignment, bytes) : ENOMEM;
    if (status == 0) Allocations::note_allocation(*block, bytes);
    return status;
}

void* realloc(void* block, std::size_t bytes) noexcept {
    const auto next = next_definitions().realloc;
    const std::optional<Allocations::Block> old = Allocations::note_free(block);
    void* const moved = next != nullptr ? next(block, bytes) : nullptr;
    Allocations::note_allocation(moved, bytes, old ? std::optional(old->stack) : std::nullopt);
    if (old && moved == nullptr && bytes != 0) Allocations::note_allocation(block, old->bytes, old->stack);
    return moved;
}

void free(void* block) noexcept {
    Allocations::note_free(block);
    if (const auto next = next_definitions().free; next != nullptr) next(block);
}

}  // extern "C"
   // NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
