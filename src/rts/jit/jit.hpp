// The program as machine code.
//
// Note [Machine code]
// Generated code works on the same stacks as the interpreter, and never uses the processor's stack for Haskell calls.
// Program::code then holds only return points, each with an address of machine code where a handler's would be, so a
// return is a jump through that table. Descriptor::entry names such a cell too. A call or an evaluation jumps to
// Descriptor::machine_code, which checks the stack and, for a thunk, pushes the update frame.
#pragma once

#include <memory>

#include "rts/machine/machine_code.hpp"

namespace mc::rts {

// Fills in what `translate` would. Gives null, with the program still fit to translate, if this build has no JIT or the
// system refuses executable memory. Throws std::runtime_error if the program is past a limit.
std::unique_ptr<MachineCode> compile_to_machine_code(Program& program, const CostCentreStacks& stacks,
                                                     const Options& options);

}  // namespace mc::rts
