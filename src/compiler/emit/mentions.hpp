// Works out which CAFs the code after each place may still use. See Note [Mentions].
#pragma once

#include "bytecode/image.hpp"

namespace mc::compiler::emit {

// Fills in `image.mentions`, and each procedure's and frame's index into it.
void add_mentions(bytecode::Image& image);

}  // namespace mc::compiler::emit
