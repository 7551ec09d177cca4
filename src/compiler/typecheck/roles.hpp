// Roles: how `Coercible` may treat each parameter of a type.
#pragma once

#include "compiler/syntax/module.hpp"
#include "compiler/typecheck/environment.hpp"
#include "compiler/typecheck/reporter.hpp"

namespace mc::compiler::types {

Role role_of(const TypeConstructor& constructor, std::size_t position);

// Gives each of the module's data types the most permissive roles that its constructors and annotations allow.
void infer_roles(const ast::Module& module, Environment& environment, Reporter& reporter);

}  // namespace mc::compiler::types
