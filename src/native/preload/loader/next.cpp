#include "native/preload/loader/next.hpp"

namespace mc::native {

const link_map* next_definer(const char* name) {
    const link_map* map = own_module()->l_next;
    while (map != nullptr && LoadedModule(map).find(name) == nullptr) map = map->l_next;
    return map;
}

void* next_definition(const char* name) {
    const link_map* const map = next_definer(name);
    return map != nullptr ? original_definition(LoadedModule(map), name) : nullptr;
}

void redirect_to_export(const char* name) {
    static constinit std::atomic<void*> unused;  // An exported hook finds the original by itself.
    const link_map* const library = next_definer("gnu_get_libc_version");
    if (library != next_definer(name)) return;
    unused = nullptr;
    const LoadedModule ours(own_module());
    redirect(LoadedModule(library), name, ours.address_of(*ours.find(name)), unused);
}

}  // namespace mc::native
