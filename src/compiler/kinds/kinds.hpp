// The pass itself: infers the kinds of a renamed module's types and classes, and checks every type that it writes.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/support/diagnostics.hpp"
#include "compiler/support/name.hpp"

namespace mc::compiler {

namespace ast {
struct Module;
}

// A kind that may be polymorphic, in prefix order. See `KindTable::generalise`.
using KindScheme = std::vector<std::uint32_t>;
using KindInterface = std::vector<std::pair<Name, KindScheme>>;
using KindEnvironment = std::unordered_map<Name, KindScheme>;

// The environment must hold the types that the module mentions, and gains those of the result. Also sets the
// `argument_count` of each deriving clause.
KindInterface check_kinds(ast::Module& module, KindEnvironment& environment, Diagnostics& diagnostics);

// `Name :: kind`, one to a line.
std::string dump(const KindInterface& interface);

}  // namespace mc::compiler
