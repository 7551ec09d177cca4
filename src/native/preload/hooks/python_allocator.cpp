// Python's small objects. pymalloc cuts them from arenas, which then do not count, and sends larger ones to malloc.
#include <string_view>

#include "native/preload/hooks/allocation.hpp"
#include "native/preload/hooks/python.hpp"
#include "native/preload/python/interpreter.hpp"

namespace mc::native {
namespace {

// PyMemAllocatorEx
struct ObjectAllocator {
    void* context;
    void* (*allocate)(void* context, std::size_t bytes);
    void* (*allocate_zeroed)(void* context, std::size_t count, std::size_t size);
    void* (*resize)(void* context, void* block, std::size_t bytes);
    void (*release)(void* context, void* block);
};

// PyObjectArenaAllocator
struct ArenaAllocator {
    void* context;
    void* (*allocate)(void* context, std::size_t bytes);
    void (*release)(void* context, void* arena, std::size_t bytes);
};

constexpr int kMemoryDomain = 1;
constexpr int kObjectDomain = 2;

// pymalloc serves up to 512 bytes, of which the debug hooks take some. It sends an empty request to malloc too.
constexpr bool is_surely_small(std::size_t bytes) { return bytes - 1 < 480; }

template <class Allocate>
[[gnu::always_inline]] inline void* allocate_object(std::size_t bytes, Allocate allocate) {
    return is_surely_small(bytes) ? allocate_sampled(bytes, allocate) : allocate_unless_seen(bytes, allocate);
}

template <int Domain>
class DomainHooks {
public:
    static void install() {
        using Access = void(int, ObjectAllocator*);
        python::find<Access>("PyMem_GetAllocator")(Domain, &next);
        ObjectAllocator hooks{next.context, allocate, allocate_zeroed, resize, release};
        python::find<Access>("PyMem_SetAllocator")(Domain, &hooks);
    }

private:
    static void* allocate(void* context, std::size_t bytes) {
        return allocate_object(bytes, [=] { return next.allocate(context, bytes); });
    }

    static void* allocate_zeroed(void* context, std::size_t count, std::size_t size) {
        return allocate_object(product(count, size), [=] { return next.allocate_zeroed(context, count, size); });
    }

    // A block that came from malloc stays there, however small it gets.
    static void* resize(void* context, void* block, std::size_t bytes) {
        return resize_block(block, bytes, [=] {
            return allocate_unless_seen(bytes, [=] { return next.resize(context, block, bytes); });
        });
    }

    [[gnu::noinline]] static void record_and_release(void* context, void* block) {
        record_release(block);
        next.release(context, block);
    }

    static void release(void* context, void* block) {
        may_be_recorded(block) ? record_and_release(context, block) : next.release(context, block);
    }

    static inline ObjectAllocator next;
};

ArenaAllocator next_arenas;

void* allocate_arena(void* context, std::size_t bytes) {
    const bool was_busy = std::exchange(this_thread.is_busy, true);
    void* const arena = next_arenas.allocate(context, bytes);
    this_thread.is_busy = was_busy;
    return arena;
}

bool may_hook() {
    return is_tracking() && python::exports_all({"PyObject_GetArenaAllocator", "PyObject_SetArenaAllocator",
                                                 "PyMem_GetAllocator", "PyMem_SetAllocator"});
}

}  // namespace

void hook_python_arenas() {
    if (!may_hook()) return;
    using Access = void(ArenaAllocator*);
    python::find<Access>("PyObject_GetArenaAllocator")(&next_arenas);
    ArenaAllocator hooks{next_arenas.context, allocate_arena, next_arenas.release};
    python::find<Access>("PyObject_SetArenaAllocator")(&hooks);
}

// With PYTHONMALLOC=malloc our other hooks see every object. The name is null if another tool has hooks there.
void hook_python_objects() {
    const auto allocator_name = python::find<const char*()>("_PyMem_GetCurrentAllocatorName");
    const char* const name = allocator_name != nullptr ? allocator_name() : nullptr;
    if (!may_hook() || (name != nullptr && !std::string_view(name).starts_with("pymalloc"))) return;
    DomainHooks<kMemoryDomain>::install();
    DomainHooks<kObjectDomain>::install();
}

}  // namespace mc::native
