#include "rts/driver/load.hpp"

#include "rts/interpreter/translate.hpp"
#include "rts/jit/jit.hpp"

namespace mc::rts {
namespace {

std::unique_ptr<MachineCode> compile_or_translate(Program& program, const CostCentreStacks& stacks,
                                                  const Options& options) {
    std::unique_ptr<MachineCode> code = options.use_jit ? compile_to_machine_code(program, stacks, options) : nullptr;
    if (code == nullptr) translate(program);
    return code;
}

}  // namespace

std::unique_ptr<Machine> load_machine(const bytecode::Image& image, const Options& options) {
    return std::make_unique<Machine>(image, options, compile_or_translate);
}

}  // namespace mc::rts
