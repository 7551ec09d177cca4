// The instructions that evaluate, call, return and branch, and what returning to the runtime's own frames does.
// See Note [Threaded code].
//
// Note [Applying]
// Arguments are moved to where the callee's frame will be, and the function is put after them. If its tag says that it
// takes just that many, it starts. Otherwise those same words are exactly a FrameKind::Apply that has just been handed
// its function, so that frame's code deals with thunks, partial applications and every other arity. There is one such
// frame for each pattern of pointers among the arguments, and it names the frame for all its arguments but the first.
#pragma once

#include "rts/interpreter/engine.hpp"
#include "rts/interpreter/slow_paths.hpp"

namespace mc::rts::instruction {

// from, a return point.
MC_INLINE bool evaluate(Engine& engine) {
    const Cell* const next = engine.following(1 + ReturnPoint::kCells);
    Ref ref{engine.slot(0)};
    if (!ref.is_evaluated()) {
        ref = follow_indirections(ref);
        if (!ref.is_evaluated()) return engine.enter(ref, engine.link_to(next));
    }
    *add_bytes(engine.fp, ReturnPoint::before(next).result_bytes) = ref.bits;
    engine.ip = next;
    return true;
}

// from. A thunk whose value will be that of the thunk below shares its update frame, so that a loop through tail
// evaluations, such as `and` over a long list, needs no stack.
MC_INLINE bool tail_evaluate(Engine& engine) {
    const Ref ref = follow_indirections(Ref{engine.slot(0)});
    if (ref.is_evaluated()) return engine.return_value(ref.bits);
    if (!Link{engine.fp[-1]}.is(FrameKind::Update) || !is_program_object(*ref)) return engine.enter(ref, engine.fp);
    Machine& machine = engine.machine;
    engine.ip = machine.program.describe(*ref).entry;
    engine.fp[0] = ref.bits;
    machine.registers.set_stack(ref->birth);
    ref->become(Kind::Indirection);
    ref.get<Indirection>()->target = Ref{engine.fp[-2]};
    machine.heap.record_write(*ref);
    return false;
}

// label, a return point.
MC_INLINE bool call(Engine& engine) {
    engine.fp = engine.link_to(engine.following(1 + ReturnPoint::kCells));
    return engine.start(engine.label(0));
}

// label.
MC_INLINE bool tail_call(Engine& engine) { return engine.start(engine.label(0)); }

MC_INLINE bool apply_to_frame(Engine& engine, Ref function) {
    const Cell count = engine.operand(1);
    engine.fp[count] = function.bits;
    if (function.tag() != count || count == kLargeTag) [[unlikely]] {
        return engine.go_to(engine.label(2));
    }
    return engine.start(engine.machine.program.describe(*function).entry);
}

// function, a count, the label of an Apply frame, a return point. See Note [Applying].
MC_INLINE bool apply(Engine& engine) {
    const Ref function{engine.slot(0)};
    engine.fp = engine.link_to(engine.following(3 + ReturnPoint::kCells));
    return apply_to_frame(engine, function);
}

// function, a count, the label of an Apply frame.
MC_INLINE bool tail_apply(Engine& engine) { return apply_to_frame(engine, Ref{engine.slot(0)}); }

// from.
MC_INLINE bool return_register(Engine& engine) { return engine.return_value(engine.slot(0)); }

// a wide constant.
MC_INLINE bool return_constant(Engine& engine) { return engine.return_value(engine.wide_operand(0)); }

// an index into Registers::results, from.
MC_INLINE bool set_result(Engine& engine) {
    engine.machine.registers.results[engine.operand(0)] = engine.slot(1);
    return engine.fall_through(2);
}

// to, an index into Registers::results.
MC_INLINE bool get_result(Engine& engine) {
    engine.slot(0) = engine.machine.registers.results[engine.operand(1)];
    return engine.fall_through(2);
}

// label.
MC_INLINE bool jump(Engine& engine) { return engine.go_to(engine.label(0)); }

// label, the label of a return point that goes there too.
MC_INLINE bool loop(Engine& engine) {
    if (engine.machine.registers.stack_limit.load(std::memory_order_relaxed) == nullptr) [[unlikely]] {
        return engine.pause_at(engine.label(1));
    }
    return engine.go_to(engine.label(0));
}

// The label is the last of the instruction's operands.
MC_INLINE bool fall_through_if(Engine& engine, bool condition, std::size_t operand_cells) {
    if (condition) return engine.fall_through(operand_cells);
    // Keeps this a branch: after a conditional move, no later instruction could start until the condition was known.
    asm volatile("");
    return engine.go_to(engine.label(operand_cells - 1));
}

// object, a pointer tag, label.
MC_INLINE bool jump_unless_tag(Engine& engine) {
    return fall_through_if(engine, Ref{engine.slot(0)}.tag() == engine.operand(1), 3);
}

MC_INLINE Word tag_of_constructor(const Engine& engine, Ref ref) {
    return ref.tag() == kLargeTag ? engine.machine.program.describe(*ref).tag : ref.tag() - 1;
}

// object, then a label for each constructor.
template <bool kIsLarge>
MC_INLINE bool switch_tag(Engine& engine) {
    const Ref ref{engine.slot(0)};
    return engine.go_to(engine.label(kIsLarge ? 1 + tag_of_constructor(engine, ref) : ref.tag()));
}

// from, the least key (wide), a count, then a label for each key from the least up, and one for all others.
MC_INLINE bool switch_dense(Engine& engine) {
    const Word index = engine.slot(0) - engine.wide_operand(1);
    return engine.go_to(engine.label(4 + (index < engine.operand(3) ? index : engine.operand(3))));
}

// from, a count, a label for all other values, then (a wide key, label) for each in order.
MC_INLINE bool switch_sparse(Engine& engine) {
    const auto key = static_cast<std::int64_t>(engine.slot(0));
    std::size_t first = 0;
    for (std::size_t count = engine.operand(1); count > 1; count -= count / 2) {
        first += engine.wide_operand<std::int64_t>(3 + 3 * (first + count / 2)) <= key ? count / 2 : 0;
    }
    return engine.go_to(engine.label(engine.wide_operand<std::int64_t>(3 + 3 * first) == key ? 5 + 3 * first : 2));
}

MC_INLINE bool unreachable(Engine& /*engine*/) { mpl::broken_invariant("a call that cannot return has returned"); }

// In each frame from here on, the value that was returned to it has replaced the link.

MC_INLINE bool update_frame(Engine& engine) {
    auto& thunk = *reinterpret_cast<Indirection*>(engine.fp[0]);  // NOLINT(performance-no-int-to-ptr)
    const Word value = engine.fp[1];
    thunk.become(Kind::Indirection);
    thunk.target = Ref{value};
    if (engine.machine.heap.needs_remembering(thunk)) [[unlikely]] {
        engine.machine.heap.remember(thunk);
    }
    return engine.return_value(value);
}

MC_INLINE bool evaluate_frame(Engine& engine) {
    const Ref ref = follow_indirections(Ref{engine.fp[0]});
    if (ref.is_evaluated()) return engine.return_value(ref.bits);
    if (is_program_object(*ref) && !engine.is_past_limit(engine.fp)) return engine.enter(ref, engine.fp);
    engine.fp[0] = ref.bits;
    return engine.hand_over(engine.fp, evaluate_slowly);
}

// a count, the return point of the frame without the first argument. See Note [Applying].
MC_INLINE bool apply_frame(Engine& engine) {
    const Cell count = engine.operand(0);
    const Ref function = follow_indirections(Ref{engine.fp[count]});
    if (!function.is_evaluated()) return engine.enter(function, engine.link_to(engine.ip));
    engine.fp[count] = function.bits;
    if (function.tag() == count && count != kLargeTag) {
        return engine.start(engine.machine.program.describe(*function).entry);
    }
    engine.save();
    const Ref partial = apply_slowly(engine.machine);
    engine.restore();
    return partial ? engine.return_value(partial.bits) : engine.start(engine.ip);
}

// Both FrameKind::Run and FrameKind::Handle.
MC_INLINE bool run_frame(Engine& engine) {
    const Word function = engine.fp[0];
    const bool has_exception = engine.ip == engine.code + return_point_of(FrameKind::Handle);
    engine.fp[0] = engine.fp[1];
    engine.fp[has_exception ? 2 : 1] = function;
    return engine.go_to(engine.code + (has_exception ? kApplyHandlerCell : kApplyActionCell));
}

MC_INLINE bool other_frame(Engine& engine) {
    engine.save();
    return engine.hand_over(engine.fp, return_to_other_frame);
}

}  // namespace mc::rts::instruction
