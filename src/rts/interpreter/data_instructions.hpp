// The instructions that move values, build objects and keep the cost-centre stack. See Note [Threaded code].
#pragma once

#include <array>
#include <utility>

#include "rts/interpreter/engine.hpp"

namespace mc::rts::instruction {

// A loop that is unrolled at any level of optimisation.
#define MC_UNROLLED _Pragma("GCC unroll 8")

// (to, from) for each, in order.
template <std::size_t kCount>
MC_INLINE bool move(Engine& engine) {
    MC_UNROLLED for (std::size_t index = 0; index < kCount; ++index) {
        engine.slot(2 * index) = engine.slot(2 * index + 1);
    }
    return engine.fall_through(2 * kCount);
}

// to, a wide constant.
MC_INLINE bool constant(Engine& engine) {
    engine.slot(0) = engine.wide_operand(1);
    return engine.fall_through(3);
}

// object, then (to, byte offset) for each.
template <std::size_t kCount>
MC_INLINE bool unpack(Engine& engine) {
    const Word* const object = Ref { engine.slot(0) } -> words();
    MC_UNROLLED for (std::size_t index = 0; index < kCount; ++index) {
        engine.slot(1 + 2 * index) = *add_bytes(object, engine.operand(2 + 2 * index));
    }
    return engine.fall_through(1 + 2 * kCount);
}

// bytes, the label of a return point that comes back here.
MC_INLINE bool reserve(Engine& engine) {
    Machine& machine = engine.machine;
    const Word* const end = add_bytes(engine.hp, engine.operand(0));
    if (end > machine.registers.heap_limit.load(std::memory_order_relaxed)) [[unlikely]] {
        machine.note_pause(end);
        return engine.pause_at(engine.label(1));
    }
    return engine.fall_through(2);
}

MC_INLINE Word* start_object(Engine& engine, Cell header, std::size_t size_words) {
    Word* const object = engine.hp;
    const StackId stack = engine.stack();
    *reinterpret_cast<Closure*>(object) = {header, stack};
    engine.machine.stacks.allocated_words(stack) += size_words;
    engine.hp = object + size_words;
    return object;
}

// to, header, tag, then the payload.
template <std::size_t kCount>
MC_INLINE bool allocate(Engine& engine) {
    Word* const object = start_object(engine, engine.operand(1), 1 + kCount);
    MC_UNROLLED for (std::size_t index = 0; index < kCount; ++index) object[1 + index] = engine.slot(3 + index);
    engine.slot(0) = reinterpret_cast<Word>(object) + engine.operand(2);
    return engine.fall_through(3 + kCount);
}

// Builds a thunk: to, header, then the payload.
template <std::size_t kCount>
MC_INLINE bool suspend(Engine& engine) {
    Word* const object = start_object(engine, engine.operand(1), 2 + kCount);
    MC_UNROLLED for (std::size_t index = 0; index < kCount; ++index) object[2 + index] = engine.slot(2 + index);
    engine.slot(0) = reinterpret_cast<Word>(object);
    return engine.fall_through(2 + kCount);
}

// to, header, tag, a count, then every word after the header.
MC_INLINE bool allocate_any(Engine& engine) {
    const std::size_t count = engine.operand(3);
    Word* const object = start_object(engine, engine.operand(1), 1 + count);
    for (std::size_t index = 0; index < count; ++index) object[1 + index] = engine.slot(4 + index);
    engine.slot(0) = reinterpret_cast<Word>(object) + engine.operand(2);
    return engine.fall_through(4 + count);
}

// Fills in part of the object just built: bytes back from its end, a wide constant.
MC_INLINE bool set_field(Engine& engine) {
    *add_bytes(engine.hp, -static_cast<std::ptrdiff_t>(engine.operand(0))) = engine.wide_operand(1);
    return engine.fall_through(3);
}

// to, bytes ahead with the tag added.
MC_INLINE bool foresee(Engine& engine) {
    engine.slot(0) = reinterpret_cast<Word>(engine.hp) + engine.operand(1);
    return engine.fall_through(2);
}

// cost centre.
template <bool kCountsEntry>
MC_INLINE bool push(Engine& engine) {
    CostCentreStacks& stacks = engine.machine.stacks;
    const StackId stack = stacks.push(engine.stack(), engine.operand(0));
    engine.machine.registers.set_stack(stack);
    if constexpr (kCountsEntry) ++stacks.entries(stack);
    return engine.fall_through(1);
}

// distance.
MC_INLINE bool shift_line(Engine& engine) {
    engine.machine.registers.set_stack(static_cast<StackId>(static_cast<Cell>(engine.stack()) + engine.operand(0)));
    return engine.fall_through(1);
}

// to.
MC_INLINE bool get_stack(Engine& engine) {
    engine.slot(0) = static_cast<Word>(engine.stack());
    return engine.fall_through(1);
}

// from.
MC_INLINE bool set_stack(Engine& engine) {
    engine.machine.registers.set_stack(static_cast<StackId>(engine.slot(0)));
    return engine.fall_through(1);
}

// cost centre.
MC_INLINE bool set_root_stack(Engine& engine) {
    engine.machine.registers.set_stack(engine.machine.stacks.root(engine.operand(0)));
    return engine.fall_through(1);
}

MC_INLINE bool adopt(Engine& engine, StackId stack) {
    if (engine.machine.stacks.has_user_cost_centre(stack)) engine.machine.registers.set_stack(stack);
    return engine.fall_through(1);
}

// from.
MC_INLINE bool adopt_stack(Engine& engine) { return adopt(engine, static_cast<StackId>(engine.slot(0))); }

// object.
MC_INLINE bool adopt_birth(Engine& engine) {
    return adopt(
        engine, Ref { engine.slot(0) } -> birth);
}

// to, object.
MC_INLINE bool get_birth(Engine& engine) {
    engine.slot(0) = static_cast<Word>(Ref { engine.slot(1) } -> birth);
    return engine.fall_through(2);
}

}  // namespace mc::rts::instruction
