// Checks the invariants of A-normal form, for `-dcore-lint`.
#pragma once

#include <string_view>

#include "compiler/anf/anf.hpp"

namespace mc::compiler::anf {

// Calls `broken_invariant`, naming `pass`, unless scopes, jumps and representations are all in order.
void check(const Name& name, const Object& object, std::string_view pass);

}  // namespace mc::compiler::anf
