// Builds the C sources of a project's packages, and the C in a .hsc file, with the system's compiler.
#pragma once

#include "compiler/core/c_export.hpp"
#include "compiler/driver/cache.hpp"
#include "compiler/driver/driver.hpp"

namespace mc::compiler {

// Those of one module. See Note [Imports through a header].
struct CWrappers {
    std::string module_path;
    std::string source;
    std::vector<std::string> options;

    template <class Archive>
    void fields(Archive& archive) {
        archive(module_path, source, options);
    }
};

// One shared object that has all the C code and needs all the named libraries; empty if there is neither, or after an
// error. Adds the sources and their headers to `inputs`.
std::string build_shared_object(const project::Plan& plan, const std::vector<core::CExport>& exports,
                                const std::vector<CWrappers>& wrappers, const CompileOptions& options,
                                const Cache& cache, Inputs& inputs, Diagnostics& diagnostics);

// The Haskell of a .hsc file; nothing after an error. Adds the file and its headers to `inputs`.
std::optional<std::string> expand_hsc(const std::string& path, const project::Unit& unit, const CompileOptions& options,
                                      Inputs& inputs, Diagnostics& diagnostics);

}  // namespace mc::compiler
