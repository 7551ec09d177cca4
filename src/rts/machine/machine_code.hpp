// What a machine knows of the engine that runs its code.
#pragma once

#include <memory>

#include "rts/cost/stacks.hpp"
#include "rts/options.hpp"
#include "rts/program/program.hpp"

namespace mc::rts {

class Machine;

// See Note [Machine code].
class MachineCode {
public:
    MachineCode() = default;
    MachineCode(const MachineCode&) = delete;
    MachineCode& operator=(const MachineCode&) = delete;
    virtual ~MachineCode() = default;

    // Runs the current thread from its top frame until it blocks, ends or reaches a limit.
    virtual void run(Machine& machine) = 0;
};

// Fills in the program's code, entry points and sizes. Gives null if that code is the interpreter's.
using CodeGenerator = std::unique_ptr<MachineCode> (*)(Program&, const CostCentreStacks&, const Options&);

}  // namespace mc::rts
