#include "native/preload/tracker/modules.hpp"

#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <bitset>
#include <cstring>
#include <span>

#include "native/preload/signal_safe/state.hpp"

namespace mc::native {
namespace {

using Path = decltype(Module::path);

// Farther from the thread's pointer than this, thread-local variables were allocated apart.
constexpr std::intptr_t kLargestThreadOffset = std::intptr_t{1} << 26;

std::span<Module> listed() { return {this_process.shared->modules.data(), this_process.shared->module_count}; }

// The program may change its folder before the monitor opens the file.
void find_path(const char* name, Path& path) {
    path.fill('\0');
    if (name[0] == '\0') {
        [[maybe_unused]] const ssize_t length = readlink("/proc/self/exe", path.data(), path.size() - 1);
        return;
    }
    const bool is_relative = name[0] != '/' && std::strchr(name, '/') != nullptr;
    if (is_relative && getcwd(path.data(), path.size() - 2) != nullptr) path[std::strlen(path.data())] = '/';
    std::strncat(path.data(), name, path.size() - 1 - std::strlen(path.data()));
}

void widen(Extent& extent, std::uintptr_t start, std::uintptr_t size) {
    extent = {extent.end == 0 ? start : std::min(extent.start, start), std::max(extent.end, start + size)};
}

void describe(Module& module, const dl_phdr_info& object) {
    module.bias = object.dlpi_addr;
    module.extent = module.data = {};
    module.thread_offset = reinterpret_cast<std::intptr_t>(object.dlpi_tls_data) -
                           reinterpret_cast<std::intptr_t>(__builtin_thread_pointer());
    module.thread_bytes = 0;
    for (const ElfW(Phdr) & segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
        if (segment.p_type == PT_TLS && std::abs(module.thread_offset) < kLargestThreadOffset)
            module.thread_bytes = segment.p_memsz;
        if (segment.p_type != PT_LOAD) continue;
        widen(module.extent, module.bias + segment.p_vaddr, segment.p_memsz);
        if ((segment.p_flags & PF_W) != 0) widen(module.data, module.bias + segment.p_vaddr, segment.p_memsz);
    }
    module.is_loaded = true;
}

bool is_listed(const Module& module, const dl_phdr_info& object) {
    const char* const name = object.dlpi_name;
    const std::size_t length = std::strlen(module.path.data());
    return module.is_loaded && module.bias == object.dlpi_addr && length >= std::strlen(name) &&
           std::strcmp(module.path.data() + length - std::strlen(name), name) == 0;
}

using Presence = std::bitset<std::tuple_size_v<decltype(SharedState::modules)>>;

int list_module(dl_phdr_info* object, std::size_t /*size*/, void* presence) {
    SharedState& shared = *this_process.shared;
    const std::span<Module> modules = listed();
    auto module = std::ranges::find_if(modules, [&](const Module& known) { return is_listed(known, *object); });
    if (module == modules.end()) {
        if (modules.size() == shared.modules.size()) return 0;
        Module& unused = shared.modules[modules.size()];
        find_path(object->dlpi_name, unused.path);
        module = std::ranges::find_if(
            modules, [&](const Module& known) { return !known.is_loaded && known.path == unused.path; });
        describe(module == modules.end() ? unused : *module, *object);
        if (module == modules.end()) ++shared.module_count;
    }
    (*static_cast<Presence*>(presence))[module - modules.begin()] = true;
    return 0;
}

Place known_place(std::uintptr_t address) {
    const std::span<Module> modules = listed();
    for (std::uint32_t index = 0; index < modules.size(); ++index)
        if (modules[index].is_loaded && modules[index].extent.contains(address))
            return {index, address - modules[index].bias};
    return {Place::kNoModule, address};
}

}  // namespace

// The loader holds its lock, which is recursive, around a whole iteration. The outer one is there to borrow it.
void list_modules() {
    dl_iterate_phdr(
        [](dl_phdr_info*, std::size_t, void*) {
            Presence presence;
            dl_iterate_phdr(list_module, &presence);
            const std::span<Module> modules = listed();
            for (std::size_t index = 0; index < modules.size(); ++index)
                if (!presence[index] && modules[index].is_loaded.exchange(false)) ++unload_count;
            return 1;
        },
        nullptr);
}

Place place_of(std::uintptr_t address) {
    if (const Place place = known_place(address); place.module() != Place::kNoModule) return place;
    list_modules();
    return known_place(address);
}

}  // namespace mc::native
