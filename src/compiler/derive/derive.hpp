// The pass itself: turns the deriving clauses and declarations of a well-kinded module into instances.
//
// A stock instance gets its methods here, as renamed syntax. The type checker fills in the methods of the other
// strategies, and infers the context of any instance that comes from a clause.
#pragma once

#include "compiler/rename/rename.hpp"

namespace mc::compiler {

namespace types {
class Environment;
}

// Where to learn of the types that other modules declare.
struct ImportedTypes {
    types::Environment& environment;
    std::function<const RenameInterface*(Symbol module)> exports_of;
};

void derive(ast::Module& module, const ImportedTypes& imported, Arena& arena, Diagnostics& diagnostics);

}  // namespace mc::compiler
