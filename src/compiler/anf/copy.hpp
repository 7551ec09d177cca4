// Copies objects, giving each bound variable a new identity.
#pragma once

#include <unordered_map>

#include "compiler/anf/anf.hpp"
#include "compiler/support/arena.hpp"

namespace mc::compiler::anf {

// What to put in place of free variables. The others stay as they are.
using Substitution = std::unordered_map<const Variable*, Atom>;

Object* copy(const Object& object, Arena& arena, const Substitution& substitution = {});

}  // namespace mc::compiler::anf
