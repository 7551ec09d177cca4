// Hooks for functions that a process may not have.
//
// Note [Redirected definitions]
// To export a name changes every program that tests for it, by a weak reference or dlsym. So the library exports only
// functions that every C library has. For any other, it changes the address in the symbol table of the module that
// defines it, after the loader has mapped that and before it has bound anything to it. The loader's own rules then
// decide who sees the name, and whoever would have got the function gets the hook. That reaches dlsym, RTLD_LOCAL and
// RTLD_DEEPBIND too. Only references that were bound before we started need to be rewritten.
#pragma once

#include <atomic>

#include "native/preload/loader/loaded_module.hpp"

namespace mc::native {

struct Redirection {
    const link_map* module;  // Null in an unused entry.
    const char* name;
    void* original;
    std::size_t original_bytes;
    const void* hook;
    std::atomic<void*>* next;  // Where the hook finds the original.
};

// These four need the modules locked. A hook serves one definition at a time, so it is left alone if `next` has
// another.
void redirect(const LoadedModule& module, const char* name, const void* hook, std::atomic<void*>& next);
void rebind_references();
void forget_unloaded_definitions();
std::span<const Redirection> redirections();

// What `name` was in the module before any redirection. Null if the module does not define it.
void* original_definition(const LoadedModule& module, const char* name);

}  // namespace mc::native
