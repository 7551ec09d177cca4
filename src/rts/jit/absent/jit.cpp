#include "rts/jit/jit.hpp"

namespace mc::rts {

std::unique_ptr<MachineCode> compile_to_machine_code(Program& /*program*/, const CostCentreStacks& /*stacks*/,
                                                     const Options& /*options*/) {
    return nullptr;
}

}  // namespace mc::rts
