// The instructions that leave a frame: evaluations, calls and returns.
#include <algorithm>

#include "rts/jit/x86/emitter.hpp"

namespace mc::rts::jit {
namespace {

Mem later_result(std::size_t index) { return saved(&Registers::results).cloneAdjusted(in_bytes(index - 1)); }

}  // namespace

Emitter::Continuation Emitter::read_continuation() {
    const std::uint32_t layout = Program::layout_for(reader_.word());
    return {layout, reader_.list()};
}

std::uint32_t Emitter::frame_words(const Continuation& continuation) const {
    return program_.layout(continuation.layout).size_words;
}

// Leaves the arguments and kFrame as a callee wants them, and gives the label for `come_back`.
Label Emitter::leave_frame(const Continuation& continuation, List arguments) {
    const std::uint32_t callee_frame = continuation.is_tail() ? 0 : frame_words(continuation) + 1;
    std::size_t& largest = unit_.generated.largest_frame_words;
    largest = std::max(largest, callee_frame + 2 * arguments.size() + 2);  // `apply_slowly` needs the second half.
    if (continuation.is_tail()) {
        homes_.pass(arguments, 0);
        return {};
    }
    homes_.store_in_frame(step_->survivors());
    homes_.pass(arguments, callee_frame);
    const Label return_point = out_.newLabel();
    out_.close_frame(callee_frame - 1, out_.table.add_return_point(continuation.layout, return_point.id()));
    return return_point;
}

void Emitter::reopen_frame(const Continuation& continuation) {
    out_.mov(kStack, high_half(slot(-1)));
    publish_stack();
    out_.sub(kFrame, in_bytes(frame_words(continuation) + 1));
}

void Emitter::come_back(const Continuation& continuation, Label return_point) {
    if (continuation.is_tail()) return;
    out_.bind(return_point);
    reopen_frame(continuation);
    homes_.now = {};
    if (!continuation.results.empty()) homes_.define(continuation.results.front(), kValue);
    take_later_results(continuation.results);
}

void Emitter::take_later_results(List results) {
    for (std::size_t index = 1; index < results.size(); ++index) {
        homes_.define(results[index], later_result(index), is_wanted_as_double(results[index]));
    }
}

// An evaluated value costs one test, and nothing is stored for it.
void Emitter::evaluate(const Continuation& continuation, Value value) {
    const std::uint32_t result = continuation.results.front();
    if (!value.is_register() && Ref{program_.constant(value)}.is_evaluated()) return homes_.copy(result, value, false);
    const Gp ref = Homes::target(result);
    homes_.load(ref, value);
    if (result < kGeneralCount) homes_.define(result, ref);

    const Label is_unevaluated = out_.newLabel();
    if (!value.is_register()) {  // A CAF, which as a rule has its value.
        out_.jump_unless_indirection(ref, is_unevaluated);
        out_.mov(ref, field(ref, &Indirection::target));
    }
    out_.test(ref.r8(), kTagMask);
    out_.jz(is_unevaluated);
    const Label is_evaluated = out_.here();
    {
        const Whereabouts wanted = homes_.now;
        const Detour detour(*this, Heat::Often, is_unevaluated);
        const Label is_thunk = out_.newLabel();
        out_.jump_unless_indirection(ref, is_thunk);
        out_.mov(ref, field(ref, &Indirection::target));
        out_.test(ref.r8(), kTagMask);
        out_.jnz(is_evaluated);
        out_.jmp(is_unevaluated);

        out_.bind(is_thunk);
        const Label return_point = leave_frame(continuation, {});
        if (ref != kValue) out_.mov(kValue, ref);
        out_.add(rcx, context(&Context::descriptors));
        const Label enter = out_.newLabel();
        out_.call(enter);

        out_.bind(return_point);
        reopen_frame(continuation);
        if (ref != kValue) out_.mov(ref, kValue);
        homes_.now = {};
        homes_.conform(wanted, step_->survivors());
        out_.jmp(is_evaluated);
        out_.bind(enter);
        out_.pop(rax);
        out_.jmp(field(rcx, &Descriptor::machine_code));
    }
    homes_.now.general &= step_->survivors() | only(result);
    homes_.now.vector &= step_->survivors();
    homes_.define(result, ref);
}

void Emitter::tail_evaluate(Value value) {
    homes_.load(kValue, value);
    if (value.is_register() || !Ref{program_.constant(value)}.is_evaluated()) {
        out_.test(kValue.r8(), kTagMask);
        out_.jz(out_.stubs.tail_evaluate);
    }
    return_to_caller();
}

void Emitter::call(const Continuation& continuation) {
    const Label entry = unit_.entries[reader_.word()];
    const Label return_point = leave_frame(continuation, reader_.list());
    out_.jmp(entry);
    come_back(continuation, return_point);
}

// See Note [Applying].
void Emitter::apply(const Continuation& continuation) {
    const Value function = reader_.value();
    const List arguments = reader_.list();
    std::vector<bool> is_pointer;
    for (const std::uint32_t argument : arguments) is_pointer.push_back(Value(argument).is_pointer());
    const Label mismatched = out_.apply_mismatched(out_.table.apply_frame(is_pointer));

    std::vector<std::uint32_t> passed(arguments.begin(), arguments.end());
    passed.push_back(function.word());
    const Label return_point = leave_frame(continuation, passed);
    if (const Word count = arguments.size(); count < kLargeTag) {
        out_.lea(rax, word_at(kGeneral[count], 0, count));
        out_.test(x86::al, kTagMask);
        out_.jnz(mismatched);
        out_.jump_to_code(kGeneral[count], count);
    } else {
        out_.jmp(mismatched);
    }
    come_back(continuation, return_point);
}

void Emitter::return_values() {
    const List values = reader_.list();
    Registers::require_room_for_results(values.size(), procedure_.name);
    for (std::size_t index = 1; index < values.size(); ++index) {
        homes_.store(later_result(index), Value(values[index]), rax);
    }
    homes_.load(kValue, values.empty() ? Value(Value::Kind::Void, 0) : Value(values.front()));
    return_to_caller();
}

// A thunk's update frame is nearly always just below it, but a new stack chunk may have come between them.
void Emitter::return_to_caller() {
    if (procedure_.arity != 0) return out_.return_value();
    out_.cmp(low_half(slot(-1)), return_point_of(FrameKind::Update));
    out_.jne(out_.stubs.return_value);
    out_.update_and_return();
}

}  // namespace mc::rts::jit
