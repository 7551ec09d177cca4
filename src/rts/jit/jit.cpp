#include "rts/jit/jit.hpp"

#include <algorithm>
#include <bit>

#include "rts/jit/back_end.hpp"
#include "rts/jit/executable.hpp"
#include "rts/jit/services.hpp"
#include "rts/machine/machine.hpp"

namespace mc::rts {
namespace {

class Compiled final : public MachineCode {
public:
    explicit Compiled(const jit::Generated& generated)
        : executable(generated), start_(std::bit_cast<Start>(executable.start() + generated.start)) {}

    // Generated code has no prologue for clang's check of indirect calls to read.
    __attribute__((no_sanitize("undefined"))) void run(Machine& machine) override {
        const jit::Context context{.machine = &machine,
                                   .registers = &machine.registers,
                                   .code = machine.program.code(),
                                   .descriptors = machine.program.descriptors().data(),
                                   .stack_tables = &machine.stacks.entries(StackId::Main),
                                   .nursery_base = machine.heap.nursery_base(),
                                   .nursery_bytes = machine.heap.nursery_capacity_bytes()};
        start_(&context);
    }

    const jit::Executable executable;

private:
    using Start = void (*)(const jit::Context*);

    Start start_;
};

}  // namespace

std::unique_ptr<MachineCode> compile_to_machine_code(Program& program, const CostCentreStacks& stacks,
                                                     const Options& options) {
    jit::CodeTable table(program);
    const jit::Generated generated = jit::generate(program, stacks, table);
    auto compiled = std::make_unique<Compiled>(generated);
    if (!compiled->executable.can_run()) return nullptr;

    const std::uint8_t* const start = compiled->executable.start();
    std::vector<const void*> entries(generated.entries.size());
    std::ranges::transform(generated.entries, entries.begin(), [&](std::size_t place) { return start + place; });
    table.install(start);
    program.set_entry_points(generated.entry_cells);
    program.set_machine_code(entries, start + generated.evaluate_indirection, start + generated.evaluate_others);
    program.set_frame_room(generated.largest_frame_words);
    program.largest_reserve_words = generated.largest_reserve_words;
    if (options.write_perf_map) compiled->executable.write_perf_map(generated, program.image());
    return compiled;
}

}  // namespace mc::rts
