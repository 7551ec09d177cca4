// The code of an import from C or an export to it, which follows from its type. See Note [Calling C].
#pragma once

#include "compiler/desugar/builder.hpp"
#include "compiler/desugar/erasure.hpp"
#include "compiler/support/diagnostics.hpp"
#include "compiler/typecheck/typed.hpp"

namespace mc::compiler::desugaring {

// Note [Imports through a header]
// What a `capi` import names may be a macro or an inline function, and may take other types than the import gives it.
// So in a project, where there is a C compiler, the import calls a small C function that includes the header and does
// the rest.

// Such a function is added to `wrappers`, unless that is null. The result is null after an error.
core::Expression* c_import(const typed::Foreign& foreign, std::string* wrappers, Builder& out, Erasure& erase,
                           Arena& arena, Diagnostics& diagnostics);

// The action of Note [Exports to C], for the function `value`. Fills in the C types of `described`. Null after an
// error.
core::Expression* c_export(const typed::ForeignExport& exported, core::Expression* value, core::CExport& described,
                           Builder& out, Erasure& erase, Arena& arena, Diagnostics& diagnostics);

}  // namespace mc::compiler::desugaring
