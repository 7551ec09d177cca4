// A-normal form to an image: closure conversion, register allocation and linking.
#pragma once

#include <functional>
#include <span>

#include "bytecode/image.hpp"
#include "compiler/anf/anf.hpp"

namespace mc::compiler::emit {

// Gives a definition's final form. It is asked only about those that the program reaches.
using FinishDefinition = std::function<const anf::Object&(anf::Definition&)>;

bytecode::Image emit_image(anf::Definition& entry, std::span<anf::Definition* const> well_known,
                           const FinishDefinition& finish);

}  // namespace mc::compiler::emit
