// From bytecode to threaded code.
#pragma once

#include "rts/program/program.hpp"

namespace mc::rts {

// Fills in the program's code, entry points and sizes. Throws std::runtime_error if it is past a limit.
void translate(Program& program);

}  // namespace mc::rts
