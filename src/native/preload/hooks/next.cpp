#include "native/preload/hooks/next.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <span>
#include <utility>

#include "native/preload/signal_safe/state.hpp"

namespace mc::native {
namespace {

[[gnu::tls_model("initial-exec")]] constinit thread_local int search_depth = 0;

// The extent of the module that has `address`. Unlike dladdr, this does not wait for a dlopen in another thread.
Extent module_around(const void* address) {
    Extent found{reinterpret_cast<std::uintptr_t>(address), 0};
    dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t, void* data) {
            Extent extent{UINTPTR_MAX, 0};
            for (const ElfW(Phdr) & segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
                if (segment.p_type != PT_LOAD) continue;
                extent.start = std::min(extent.start, object->dlpi_addr + segment.p_vaddr);
                extent.end = object->dlpi_addr + segment.p_vaddr + segment.p_memsz;
            }
            if (!extent.contains(static_cast<Extent*>(data)->start)) return 0;
            *static_cast<Extent*>(data) = extent;
            return 1;
        },
        &found);
    return found;
}

// A library that came with a plug-in, as MPI does with Python, is not among those that RTLD_NEXT searches. The handle
// of the one that has the function stays open, so that it cannot be unloaded under us.
void* find_in_plugins(const char* name) {
    const Extent ours = module_around(reinterpret_cast<void*>(&find_next));
    for (const link_map* module = _r_debug.r_map; module != nullptr; module = module->l_next) {
        void* const handle = dlopen(module->l_name, RTLD_LAZY | RTLD_NOLOAD);
        if (handle == nullptr) continue;
        void* const function = module->l_name[0] != '\0' ? dlsym(handle, name) : nullptr;
        if (function != nullptr && !ours.contains(reinterpret_cast<std::uintptr_t>(function))) return function;
        dlclose(handle);
    }
    return nullptr;
}

}  // namespace

void* find_next(const char* name) {
    // An older dlsym allocates, which needs a search of its own; it copes if that one's allocation fails.
    constexpr int kDeepestSearch = 3;
    if (search_depth == kDeepestSearch) return nullptr;
    ++search_depth;
    const int saved_errno = errno;
    const bool was_busy = std::exchange(this_thread.is_busy, true);
    void* function = dlsym(RTLD_NEXT, name);
    if (function == nullptr) function = find_in_plugins(name);
    this_thread.is_busy = was_busy;
    errno = saved_errno;
    --search_depth;
    return function;
}

bool is_in_allocator(const void* address) {
    static constinit std::atomic<std::uintptr_t> start = 0;
    static constinit std::atomic<std::uintptr_t> end = 0;
    if (end == 0) {
        const Extent allocator = module_around(find_next("malloc"));
        start = allocator.start;
        end = allocator.end;
    }
    return Extent{start, end}.contains(reinterpret_cast<std::uintptr_t>(address));
}

}  // namespace mc::native
