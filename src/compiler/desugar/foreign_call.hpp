// The code of an import from C, which follows from its type. See Note [Calling C].
#pragma once

#include "compiler/desugar/builder.hpp"
#include "compiler/desugar/erasure.hpp"
#include "compiler/support/diagnostics.hpp"
#include "compiler/typecheck/typed.hpp"

namespace mc::compiler::desugaring {

// Null after an error.
core::Expression* c_import(const typed::Foreign& foreign, Builder& out, Erasure& erase, Arena& arena,
                           Diagnostics& diagnostics);

}  // namespace mc::compiler::desugaring
