// Finds the files of a program by following imports from its main file.
#pragma once

#include "compiler/driver/driver.hpp"
#include "compiler/driver/library_image.hpp"
#include "compiler/driver/module_graph.hpp"

namespace mc::compiler {

// Adds the program's own modules to `graph` and returns the main one, or null if that cannot be parsed. A file of the
// program's is preferred to a library module; see `kShadowingPrefix`.
ast::Module* find_modules(const CompileOptions& options, const LibraryImage& library, ModuleGraph& graph,
                          Diagnostics& diagnostics);

}  // namespace mc::compiler
