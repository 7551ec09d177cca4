// The pass itself: checks a renamed, well-kinded module with its derived instances in place, and elaborates it.
#pragma once

#include <string>

#include "compiler/support/diagnostics.hpp"
#include "compiler/typecheck/typed.hpp"

namespace mc::compiler {

namespace ast {
struct Module;
}

// The environment must hold the modules that this one imports, directly or not, and gains this one's declarations.
// After an error the result is fit only to be thrown away.
typed::Module typecheck(const ast::Module& module, types::Environment& environment, Arena& arena,
                        Diagnostics& diagnostics);

// The type of each top-level binding, one to a line.
std::string dump(const typed::Module& module);

}  // namespace mc::compiler
