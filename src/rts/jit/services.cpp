#include "rts/jit/services.hpp"

#include "rts/machine/machine.hpp"

namespace mc::rts::jit {

void pause(const Context& context, std::uint32_t point, std::uint32_t wanted_bytes) {
    Machine& machine = *context.machine;
    Registers& registers = machine.registers;
    machine.note_pause(registers.heap_pointer + wanted_bytes / kWordBytes);
    Word* const top = registers.frame + ReturnPoint::before(context.code + point).frame_bytes / kWordBytes;
    top[-1] = Link::to(point, registers.stack()).bits;
    machine.thread().chunk().top = top;
}

StackId push_and_cache(const Context& context, std::uint32_t cost_centre) {
    const StackId from = context.registers->stack();
    const StackId to = context.machine->stacks.push(from, cost_centre);
    PushCache* const caches = context.machine->stacks.push_caches(cost_centre);
    caches[static_cast<std::uint32_t>(from) % PushCache::kPerCostCentre] = {from, to};
    return to;
}

void record_write(const Context& context, Closure& closure) { context.machine->heap.record_write(closure); }

}  // namespace mc::rts::jit
