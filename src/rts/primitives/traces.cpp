// The primitives for backtraces and uncaught exceptions. See Note [Trails of exceptions].
#include <string>
#include <utility>

#include "rts/primitives/define.hpp"
#include "rts/threads/exceptions.hpp"
#include "rts/trace/failure.hpp"

namespace mc::rts {
namespace {

using enum Primitive;

// A line for each cost centre, outermost first.
Ref stack_text(Machine& machine, StackId stack) {
    std::string text;
    for_each_cost_centre(machine, stack, [&](const bytecode::CostCentre& centre) {
        text.insert(0, centre.module + "." + centre.label + " (" + centre.span + ")\n");
    });
    return make_text(machine, text);
}

}  // namespace

void define_traces(PrimitiveTable& table) {
    define<TakeTrail>(table, [](Machine& machine) {
        const Ref raised = std::exchange(machine.thread().raised, Ref{});
        return raised ? raised : machine.program.nothing();
    });
    define<Reraise>(
        table, [](Machine& machine, Ref exception, Ref raised) { return raise_again(machine, exception, raised); });
    define<ReportFailure>(table, [](Machine& machine, std::uint8_t kind, ByteArray& message, Ref raised) {
        report_failure(machine, static_cast<FailureKind>(kind), message.text(), raised);
        return Next::leaving();  // The failure handler may have collected.
    });
    define<CurrentStack>(table, [](Machine& machine) { return stack_text(machine, machine.registers.stack()); });
    define<BirthStack>(table, [](Machine& machine, Ref object) { return stack_text(machine, object->birth); });
}

}  // namespace mc::rts
