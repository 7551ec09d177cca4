// How a constructor's fields are stored: a strict Int, Word, Char, Double or Float loses its box.
#pragma once

#include "compiler/anf/program.hpp"

namespace mc::compiler::anf {

const Constructor* stored_constructor(const core::Constructor& constructor, Program& program);

// The box that this field is taken out of, or null if it is stored as it is.
const Constructor* unpacked_box(const core::Field& field, Program& program);

}  // namespace mc::compiler::anf
