// The C side of `foreign export`. See Note [Exports to C].
#pragma once

#include <filesystem>

#include "compiler/core/c_export.hpp"

namespace mc::compiler {

// Writes each module's `MODULE_stub.h`, and a C source that defines all the functions, whose path it returns.
std::string write_export_stubs(const std::vector<core::CExport>& exports, const std::filesystem::path& folder);

}  // namespace mc::compiler
