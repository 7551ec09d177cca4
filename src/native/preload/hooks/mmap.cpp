// Mappings, but for private ones of files. Each is recorded, in whole pages, whether or not blocks are sampled.
//
// Note [Patched functions]
// UCX and Open MPI look up mmap and its kin by name and overwrite their code, to learn when memory that the network has
// registered goes away. They must get the C library's, which its own allocator calls too. So these hooks are neither
// exported nor redirected definitions: each module's references to them are rebound.
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>

#include "native/preload/hooks/allocation.hpp"
#include "native/preload/hooks/annotations.hpp"
#include "native/preload/hooks/ghc.hpp"
#include "native/preload/loader/next.hpp"

namespace mc::native {
namespace {

using Map = void*(void*, size_t, int, int, int, off_t);

constinit Next<Map> next_mmap("mmap");
constinit Next<Map> next_mmap64("mmap64");
constinit Next<int(void*, size_t)> next_munmap("munmap");
constinit Next<void*(void*, size_t, size_t, int, void*)> next_mremap("mremap");
constinit Next<int(void*, size_t, int)> next_mprotect("mprotect");
constinit Next<int(void*, size_t, int)> next_madvise("madvise");
constinit Next<void*(int, const void*, int)> next_shmat("shmat");

Extent pages_of(const void* address, size_t bytes) {
    const auto start = reinterpret_cast<std::uintptr_t>(address);
    const auto page = static_cast<size_t>(getpagesize());
    return {start, start + (bytes + page - 1) / page * page};
}

// The kernel refuses anything else, and then releases nothing.
bool is_releasable(Extent extent) { return extent.start % getpagesize() == 0 && extent.end > extent.start; }

// What the allocator maps is counted as it hands it out. Libraries ask for huge pages, and do without as a rule.
[[gnu::always_inline]] inline void* map(Next<Map>& next, void* address, size_t bytes, int protection, int flags,
                                        int descriptor, off_t offset, const void* caller) {
    if ((flags & MAP_FIXED) != 0) before_giving_back(bytes);
    void* const mapped = next(address, bytes, protection, flags, descriptor, offset);
    if (this_thread.is_busy || !has_started_tracking() || is_in_allocator(caller)) return mapped;
    const bool is_anonymous = (flags & MAP_ANONYMOUS) != 0;
    if (mapped == MAP_FAILED) {
        if (errno == ENOMEM && is_anonymous && protection != PROT_NONE && (flags & MAP_HUGETLB) == 0)
            record_refusal(bytes);
    } else if (is_anonymous) {
        if (is_of_ghc_heap(address, pages_of(mapped, bytes), protection)) return mapped;
        record_mapping(pages_of(mapped, bytes),
                       protection != PROT_NONE ? MappingKind::Anonymous : MappingKind::Reserved);
    } else if ((flags & MAP_SHARED) != 0) {
        record_mapping(pages_of(mapped, bytes), MappingKind::Shared);
    } else if ((flags & MAP_FIXED) != 0) {
        record_unmapping(pages_of(mapped, bytes));
    }
    return mapped;
}

void* hooked_mmap(void* address, size_t bytes, int protection, int flags, int descriptor, off_t offset) noexcept {
    return map(next_mmap, address, bytes, protection, flags, descriptor, offset, __builtin_return_address(0));
}

void* hooked_mmap64(void* address, size_t bytes, int protection, int flags, int descriptor, off64_t offset) noexcept {
    return map(next_mmap64, address, bytes, protection, flags, descriptor, offset, __builtin_return_address(0));
}

int hooked_munmap(void* address, size_t bytes) noexcept {
    const Extent pages = pages_of(address, bytes);
    before_giving_back(bytes);
    if (is_releasable(pages) && !is_in_allocator(__builtin_return_address(0))) record_unmapping(pages);
    return next_munmap(address, bytes);
}

int hooked_madvise(void* address, size_t bytes, int advice) noexcept {
    if (advice == MADV_DONTNEED || advice == MADV_FREE || advice == MADV_REMOVE) before_giving_back(bytes);
    return next_madvise(address, bytes, advice);
}

// The monitor sees for itself that a segment has been detached.
void* hooked_shmat(int segment, const void* address, int flags) noexcept {
    void* const mapped = next_shmat(segment, address, flags);
    const int saved_errno = errno;
    if (shmid_ds status{};
        mapped != MAP_FAILED && is_tracking() && syscall(SYS_shmctl, segment, IPC_STAT, &status) == 0)
        record_mapping(pages_of(mapped, status.shm_segsz), MappingKind::Shared);
    errno = saved_errno;
    return mapped;
}

void* hooked_mremap(void* address, size_t old_bytes, size_t new_bytes, int flags, ...) noexcept {
    va_list rest;
    va_start(rest, flags);
    void* const target = (flags & MREMAP_FIXED) != 0 ? va_arg(rest, void*) : nullptr;
    va_end(rest);

    const Extent old_pages = pages_of(address, old_bytes);
    if (new_bytes < old_bytes) before_giving_back(old_bytes - new_bytes);
    const bool is_followed = is_releasable(old_pages) && !is_in_allocator(__builtin_return_address(0));
    const std::optional<MappingKind> kind = is_followed ? record_unmapping(old_pages) : std::nullopt;
    void* const moved = next_mremap(address, old_bytes, new_bytes, flags, target);
    if (kind) record_mapping(moved == MAP_FAILED ? old_pages : pages_of(moved, new_bytes), *kind);
    return moved;
}

}  // namespace

MC_EXPORTED int mprotect(void* address, size_t bytes, int protection) noexcept {
    if (protection == kAnnotationsRequest && bytes == 0) hand_out_annotations(address);
    const int result = next_mprotect(address, bytes, protection);
    if (result == 0 && (protection & PROT_WRITE) != 0) record_commit(pages_of(address, bytes));
    return result;
}

// A program that defines one of these itself has its way.
void hook_mappings(const LoadedModule& module) {
    static constinit std::array<LoadedModule::Rebinding, 6> rebindings{};
    static constinit std::size_t count = 0;
    const auto add = [](const char* name, auto* hook) {
        if (LoadedModule(first_module()).find(name) == nullptr)
            rebindings[count++] = {name, next_definition(name), reinterpret_cast<const void*>(hook)};
    };
    if (count == 0) {
        add("mmap", hooked_mmap);
        add("mmap64", hooked_mmap64);
        add("munmap", hooked_munmap);
        add("mremap", hooked_mremap);
        add("madvise", hooked_madvise);
        add("shmat", hooked_shmat);
    }
    module.rebind_imports(std::span(rebindings).first(count));
    hook_ghc_runtime(module);
}

}  // namespace mc::native
