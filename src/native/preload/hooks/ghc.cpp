#include "native/preload/hooks/ghc.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <string_view>

#include "native/preload/loader/next.hpp"
#include "native/preload/signal_safe/connection.hpp"
#include "native/preload/signal_safe/state.hpp"

namespace mc::native {
namespace {

// The runtime asks for its heap here, and a page further on each time that it has to make do with less.
constexpr Extent kGhcHeapHints{0x42'0000'0000, 0x42'0010'0000};

constinit Next<FILE*(const char*, const char*)> next_fopen("fopen");
constinit Next<FILE*(const char*, const char*)> next_fopen64("fopen64");

bool has_runtime = false;
std::atomic<bool> is_path_in_use = false;

// The eventlog may have any name, but it is opened before there is a heap.
bool may_be_profilers(std::string_view path, std::string_view mode, const GhcState& ghc) {
    return mode.starts_with('w') && path.size() < ghc.path.size() &&
           (ghc.heap.end == 0 || path.ends_with(".prof") || path.ends_with(".hp") || path.ends_with(".eventlog"));
}

FILE* open_file(Next<FILE*(const char*, const char*)>& next, const char* path, const char* mode) {
    SharedState* const shared = this_process.id == getpid() ? shared_state() : nullptr;
    if (shared == nullptr || path == nullptr || !may_be_profilers(path, mode, shared->ghc) ||
        is_path_in_use.exchange(true))
        return next(path, mode);
    std::copy_n(path, std::string_view(path).size() + 1, shared->ghc.path.begin());
    const bool is_moved = Connection(Call::OpeningGhcFile).reply().value != 0;
    FILE* const file = next(is_moved ? shared->ghc.path.data() : path, mode);
    is_path_in_use = false;
    return file;
}

FILE* hooked_fopen(const char* path, const char* mode) { return open_file(next_fopen, path, mode); }
FILE* hooked_fopen64(const char* path, const char* mode) { return open_file(next_fopen64, path, mode); }

// A stripped program has no name of the runtime's, so it is told by functions that every version imports. That spares
// nearly all other programs the hook, and the monitor moves no file of theirs.
bool may_hold_runtime(const LoadedModule& module) {
    const std::string_view file = module.map()->l_name;
    if (module.map() != first_module()) return file.find("libHSrts") != std::string_view::npos;
    bool dates = false;
    bool advises = false;
    module.for_each_reference([&](const char* name, ElfW(Addr) /*word*/) {
        dates = dates || are_equal(name, "ctime_r");
        advises = advises || are_equal(name, "madvise");
    });
    return dates && advises;
}

}  // namespace

void hook_ghc_runtime(const LoadedModule& module) {
    if (!may_hold_runtime(module)) return;
    has_runtime = true;
    if (LoadedModule(first_module()).find("fopen") != nullptr) return;
    const std::array<LoadedModule::Rebinding, 2> rebindings{
        {{"fopen", next_definition("fopen"), reinterpret_cast<const void*>(hooked_fopen)},
         {"fopen64", next_definition("fopen64"), reinterpret_cast<const void*>(hooked_fopen64)}}};
    module.rebind_imports(rebindings);
}

bool is_of_ghc_heap(const void* hint, Extent pages, int protection) {
    if (!has_runtime || shared_state() == nullptr) return false;
    Extent& heap = shared_state()->ghc.heap;
    if (protection == PROT_NONE && !heap.contains(pages.start) &&
        kGhcHeapHints.contains(reinterpret_cast<std::uintptr_t>(hint)))
        heap = pages;
    return heap.contains(pages.start);
}

}  // namespace mc::native
