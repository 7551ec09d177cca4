// Finds how each variable is used, drops what is not, and splits recursive groups into their real cycles.
#pragma once

#include "compiler/anf/anf.hpp"
#include "compiler/support/arena.hpp"

namespace mc::compiler::anf {

// Sets `occurrence` on the variables bound in `object`, and leaves its free variables alone.
void analyse_occurrences(Object& object, Arena& arena);

}  // namespace mc::compiler::anf
