// The instructions that run primitives. See Note [Threaded code].
#pragma once

#include "rts/interpreter/control_instructions.hpp"
#include "rts/interpreter/data_instructions.hpp"
#include "rts/primitives/inline_primitives.hpp"
#include "rts/primitives/table.hpp"

namespace mc::rts::instruction {

template <std::size_t kCount>
MC_INLINE PrimitiveCode prepare_call(Engine& engine) {
    MC_UNROLLED for (std::size_t index = 0; index < kCount; ++index) {
        engine.machine.registers.operands[index] = engine.slot(2 + index);
    }
    return engine.wide_operand<PrimitiveCode>(0);
}

// a wide PrimitiveCode, this many operands, to.
template <std::size_t kCount>
MC_INLINE bool compute(Engine& engine) {
    const Word result = prepare_call<kCount>(engine)(engine.machine).value;
    engine.slot(2 + kCount) = result;
    return engine.fall_through(3 + kCount);
}

// a wide PrimitiveCode, kInvokeOperands operands, a return point.
MC_INLINE bool invoke(Engine& engine) {
    const PrimitiveCode code = prepare_call<kInvokeOperands>(engine);
    return engine.hand_over(engine.link_to(engine.following(2 + kInvokeOperands + ReturnPoint::kCells)), code);
}

// a wide PrimitiveCode, kInvokeOperands operands.
MC_INLINE bool tail_invoke(Engine& engine) {
    return engine.hand_over(engine.fp, prepare_call<kInvokeOperands>(engine));
}

// to, object.
MC_INLINE bool constructor_tag(Engine& engine) {
    engine.slot(0) = tag_of_constructor(engine, Ref{engine.slot(1)});
    return engine.fall_through(2);
}

// variable, value.
MC_INLINE bool write_variable(Engine& engine) {
    auto& variable = *Ref{engine.slot(0)}.get<MutVar>();
    variable.value = Ref{engine.slot(1)};
    engine.machine.heap.record_write(variable);
    return engine.fall_through(2);
}

// array, index, value.
MC_INLINE bool write_element(Engine& engine) {
    auto& array = *Ref{engine.slot(0)}.get<Array>();
    const Word index = engine.slot(1);
    array.elements()[index] = Ref{engine.slot(2)};
    array.cards()[index / Array::kCardElements] = 1;
    engine.machine.heap.record_write(array);
    return engine.fall_through(3);
}

// array, index, value.
template <class Element>
MC_INLINE bool write_bytes(Engine& engine) {
    const auto element = static_cast<Element>(engine.slot(2));
    std::memcpy(bytes_of(engine.slot(0)) + engine.slot(1) * sizeof element, &element, sizeof element);
    return engine.fall_through(3);
}

// to, from.
template <Primitive kPrimitive>
MC_INLINE bool unary(Engine& engine) {
    engine.slot(0) = compute_inline<kPrimitive>(engine.slot(1), 0);
    return engine.fall_through(2);
}

// to, a register, a register or a wide constant.
template <Primitive kPrimitive, bool kHasConstant>
MC_INLINE bool binary(Engine& engine) {
    engine.slot(0) = compute_inline<kPrimitive>(engine.slot(1), kHasConstant ? engine.wide_operand(2) : engine.slot(2));
    return engine.fall_through(kHasConstant ? 4 : 3);
}

// a register, a register or a wide constant, label.
template <Primitive kPrimitive, bool kHasConstant>
MC_INLINE bool jump_unless(Engine& engine) {
    const Word holds =
        compute_inline<kPrimitive>(engine.slot(0), kHasConstant ? engine.wide_operand(1) : engine.slot(1));
    return fall_through_if(engine, holds != 0, kHasConstant ? 4 : 3);
}

// to, where to say whether it overflowed, two registers.
template <Primitive kPrimitive>
MC_INLINE bool checked(Engine& engine) {
    const std::int64_t a = as_int(engine.slot(2));
    const std::int64_t b = as_int(engine.slot(3));
    std::int64_t result = 0;
    bool overflows = false;
    if constexpr (kPrimitive == Primitive::IntAddChecked) overflows = __builtin_add_overflow(a, b, &result);
    if constexpr (kPrimitive == Primitive::IntSubtractChecked) overflows = __builtin_sub_overflow(a, b, &result);
    if constexpr (kPrimitive == Primitive::IntMultiplyChecked) overflows = __builtin_mul_overflow(a, b, &result);
    engine.slot(0) = static_cast<Word>(result);
    engine.slot(1) = overflows ? 1 : 0;
    return engine.fall_through(4);
}

}  // namespace mc::rts::instruction
