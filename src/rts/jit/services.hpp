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

// None of it changes while generated code runs.
struct Context {
    Machine* machine;
    Registers* registers;
    const Cell* code;
    const Descriptor* descriptors;
    std::uint64_t* stack_tables;  // The entries of MAIN, which the others follow.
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
