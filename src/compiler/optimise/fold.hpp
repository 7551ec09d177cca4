// Primitives whose results are known while compiling.
#pragma once

#include <optional>

#include "compiler/anf/anf.hpp"

namespace mc::compiler::optimise {

std::optional<std::vector<anf::Atom>> fold(bytecode::Primitive primitive, const std::vector<anf::Atom>& operands);

// Whether it is cheap and cannot fail, so that it may run before it is wanted.
bool is_total(const anf::Operation& operation);

}  // namespace mc::compiler::optimise
