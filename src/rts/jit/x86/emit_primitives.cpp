// The choice between inline code and a call, for each use of a primitive.
#include "rts/interpreter/synonyms.hpp"
#include "rts/jit/x86/emitter.hpp"
#include "rts/jit/x86/stubs.hpp"
#include "rts/primitives/table.hpp"

namespace mc::rts::jit {

void Emitter::compute(List results, Primitive primitive, List operands) {
    const Primitive meaning = canonical(primitive);
    if (meaning == Primitive::RealWorld || meaning == Primitive::Touch) return;
    if (meaning == Primitive::SameWord) {
        return homes_.copy(results[0], Value(operands[0]), is_wanted_as_double(results[0]));
    }
    if (const std::optional<CondCode> holds = compare(meaning, operands)) {
        out_.set(*holds, x86::al);
        out_.movzx(Homes::target(results[0]), x86::al);
        return homes_.define(results[0], Homes::target(results[0]));
    }
    if (access_memory(results, primitive, operands) || compute_word(results, primitive, operands)) return;
    if (!results.empty() && compute_double(results[0], primitive, operands)) return;
    call_primitive(results, primitive, operands);
}

void Emitter::store_operands(List operands) {
    for (std::size_t index = 0; index < operands.size(); ++index) {
        homes_.store(saved(&Registers::operands).cloneAdjusted(in_bytes(index)), Value(operands[index]), rax);
    }
}

void Emitter::call_primitive(List results, Primitive primitive, List operands) {
    store_operands(operands);
    homes_.store_in_frame(step_->survivors());
    homes_.now = {};
    out_.mov(x86::rdi, context(&Context::machine));
    call_out(out_, primitive_code(primitive));
    if (!results.empty()) homes_.define(results.front(), rax);
    take_later_results(results);
}

void Emitter::invoke(const Continuation& continuation) {
    const auto primitive = static_cast<Primitive>(reader_.word());
    const List operands = reader_.list();
    if (primitive == Primitive::EvaluateInOrder) {
        return continuation.is_tail() ? tail_evaluate(Value(operands[0])) : evaluate(continuation, Value(operands[0]));
    }
    store_operands(operands);
    const Label return_point = leave_frame(continuation, {});
    if (continuation.is_tail()) return hand_over_to(out_, primitive_code(primitive));
    // Most primitives return straight to this frame, and then no jump has to be predicted.
    out_.load_constant(rax, reinterpret_cast<Word>(primitive_code(primitive)));
    hand_over(out_);
    out_.cmp(low_half(slot(-1)), out_.table.latest_return_point());
    out_.jne(out_.stubs.return_value);
    come_back(continuation, return_point);
}

void Emitter::jump_unless() {
    const Primitive primitive = canonical(static_cast<Primitive>(reader_.word()));
    const List operands = reader_.list();
    std::optional<CondCode> holds = compare(primitive, operands);
    if (!holds) {
        const std::uint32_t spare = procedure_.register_count;
        compute(List(&spare, 1), primitive, operands);
        out_.cmp(homes_.read(in_register(spare), rax), 0);
    }
    out_.j(x86::negateCond(holds.value_or(CondCode::kNotEqual)), edge(reader_.word()));
}

}  // namespace mc::rts::jit
