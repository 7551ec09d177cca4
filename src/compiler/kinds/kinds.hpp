// The pass itself: infers the kinds of a renamed module's types and classes, and checks every type that it writes.
#pragma once

#include <string>

#include "compiler/support/diagnostics.hpp"

namespace mc::compiler {

namespace ast {
struct Module;
}

namespace types {
class Environment;
}

// The environment must hold the types that the module imports, and gains the kinds of the module's own. Also sets the
// `argument_count` of each deriving clause.
void check_kinds(ast::Module& module, types::Environment& environment, Diagnostics& diagnostics);

// `Name :: kind`, one to a line.
std::string dump_kinds(const ast::Module& module, types::Environment& environment);

}  // namespace mc::compiler
