// Where a module's file is looked for, and what to say when there is none.
#pragma once

#include "compiler/driver/library_image.hpp"
#include "compiler/project/plan.hpp"

namespace mc::compiler {

// Without its suffix.
std::string module_path(const std::string& directory, Symbol module);

// `unit` is the one in whose folders the module was looked for last.
void report_missing_module(Symbol module, const Span& import, const project::Plan& plan, std::size_t unit,
                           const LibraryImage& library, Diagnostics& diagnostics);

}  // namespace mc::compiler
