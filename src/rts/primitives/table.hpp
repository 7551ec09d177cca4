// The code of the primitives that the interpreter calls out for.
#pragma once

#include "bytecode/primitives.hpp"

namespace mc::rts {

class Machine;
struct Next;

// Takes its operands from Registers::operands, and puts any results after the first in Registers::results. One that
// cannot collect must neither allocate nor touch the running thread's stack.
using PrimitiveCode = Next (*)(Machine&);

// The primitive must not be one for which the translator always has an instruction.
PrimitiveCode primitive_code(bytecode::Primitive primitive);

}  // namespace mc::rts
