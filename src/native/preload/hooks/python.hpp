// The hooks on CPython. See Note [Meeting the interpreter].
#pragma once

#include "native/preload/loader/loaded_module.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native {

// For each module, with the modules locked.
void look_for_python(const LoadedModule& module);

// Whether the file is the interpreter's own, and not that of an application which has it linked in.
bool is_named_python(const char* path);

// In the child of a fork that has got a shared state of its own.
void record_python_again();

// Each hook file's part. The first may be called before the interpreter has been initialised; the others need the GIL.
void hook_python_arenas();
void hook_python_objects();
void hook_python_exceptions();

}  // namespace mc::native

#pragma GCC visibility pop
