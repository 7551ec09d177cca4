// What generated code is given: a few addresses, and the functions that it calls for its rare cases.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rts/cost/stacks.hpp"
#include "rts/program/program.hpp"
#include "rts/registers.hpp"

namespace mc::rts {
class Machine;
}

namespace mc::rts::jit {

// What pushing one cost centre last did to a stack with these low bits.
struct PushCache {
    static constexpr std::uint32_t kPerCostCentre = 64;

    StackId from = static_cast<StackId>(UINT32_MAX);
    StackId to = StackId::Main;
};

// None of it changes while generated code runs.
struct Context {
    Machine* machine;
    Registers* registers;
    const Cell* code;
    const Descriptor* descriptors;
    StackNode* stack_nodes;
    PushCache* pushes;
    Word nursery_base;
    std::size_t nursery_bytes;
};

// Closes the frame at Registers::frame so that the scheduler can resume it at this return point. `wanted_bytes` is what
// a Reserve could not have. See Note [Safe points].
void pause(const Context& context, std::uint32_t point, std::uint32_t wanted_bytes);

// Gives the current stack with this cost centre pushed, and caches that.
StackId push_and_cache(const Context& context, std::uint32_t cost_centre);

// For an object outside the nursery that has been given a pointer.
void record_write(const Context& context, Closure& closure);

}  // namespace mc::rts::jit
