// GHC's runtime: its heap, and the files of its profiler.
#pragma once

#include "native/preload/loader/loaded_module.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native {

// Does nothing to a module that cannot hold the runtime.
void hook_ghc_runtime(const LoadedModule& module);

// For each anonymous mapping that has been made. `hint` is the address that was asked for. The runtime keeps its heap's
// pages whether or not anything in them is live, so they count only as resident.
bool is_of_ghc_heap(const void* hint, Extent pages, int protection);

}  // namespace mc::native

#pragma GCC visibility pop
