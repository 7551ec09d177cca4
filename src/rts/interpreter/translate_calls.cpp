// The translation of the instructions that leave a frame: evaluations, calls and returns.
#include <algorithm>

#include "rts/interpreter/translator.hpp"
#include "rts/registers.hpp"

namespace mc::rts {

using bytecode::kNone;

Translator::Continuation Translator::read_continuation() {
    const std::uint32_t layout = Program::layout_for(reader_.word());
    return {layout, reader_.list()};
}

void Translator::end_call(const Continuation& continuation) {
    if (continuation.is_tail()) return;
    assembler_.return_point(continuation.layout, continuation.results.empty() ? kNone : continuation.results.front());
    collect_later_results(continuation.results);
}

void Translator::collect_later_results(List results) {
    for (std::size_t index = 1; index < results.size(); ++index) {
        begin(Handler::GetResult).slot(results[index]).cell(index - 1);
    }
}

std::uint32_t Translator::callee_frame(const Continuation& continuation) const {
    return continuation.is_tail() ? 0 : program_.layout(continuation.layout).size_words + 1;
}

void Translator::pass(List arguments, std::uint32_t first_register) {
    const auto count = static_cast<std::uint32_t>(arguments.size());
    next_spare_ = std::max(next_spare_, first_register + count + 1);
    std::vector<Move> moves;
    for (std::uint32_t index = 0; index < count; ++index) {
        if (const Value value(arguments[index]); value.is_register()) {
            moves.push_back({first_register + index, value.index()});
        }
    }
    for (const Move& move : order_moves(moves, spare())) pending_moves_.push_back(move);
    for (std::uint32_t index = 0; index < count; ++index) {
        if (const Value value(arguments[index]); !value.is_register()) copy(first_register + index, value);
    }
}

void Translator::evaluate(const Continuation& continuation, Value value) {
    if (!value.is_register() && Ref{program_.constant(value)}.is_evaluated()) {
        if (!continuation.is_tail()) return copy(continuation.results.front(), value);
        begin(Handler::ReturnK).wide(program_.constant(value));
        return;
    }
    const std::uint32_t from = in_register(value);
    begin(continuation.is_tail() ? Handler::TailEvaluate : Handler::Evaluate).slot(from);
    end_call(continuation);
}

void Translator::call(const Continuation& continuation) {
    const Label entry = entries_[reader_.word()];
    pass(reader_.list(), callee_frame(continuation));
    begin(continuation.is_tail() ? Handler::TailCall : Handler::Call).label(entry);
    end_call(continuation);
}

// See Note [Applying].
void Translator::apply(const Continuation& continuation) {
    const Value function = reader_.value();
    const List arguments = reader_.list();
    const auto count = static_cast<std::uint32_t>(arguments.size());
    const std::uint32_t first = callee_frame(continuation);
    extent_ = std::max(extent_, first + 2 * count + 2);  // Surplus arguments are set aside through the words above.

    std::vector<std::uint32_t> passed(arguments.begin(), arguments.end());
    std::uint32_t holder = function.index();
    const bool is_overwritten =
        holder >= first && holder - first < count && Value(arguments[holder - first]).kind() != Value::Kind::Void;
    if (!function.is_register() || is_overwritten) {
        passed.push_back(function.word());
        holder = first + count;
    }
    pass(passed, first);

    std::vector<bool> is_pointer;
    for (const std::uint32_t argument : arguments) is_pointer.push_back(Value(argument).is_pointer());
    const Label frame = assembler_.apply_frame(is_pointer);
    begin(continuation.is_tail() ? Handler::TailApply : Handler::Apply).slot(holder).cell(count).label(frame);
    end_call(continuation);
}

void Translator::return_values() {
    const List values = reader_.list();
    Registers::require_room_for_results(values.size(), procedure_.name);
    for (std::size_t index = 1; index < values.size(); ++index) {
        const std::uint32_t from = in_register(Value(values[index]));
        begin(Handler::SetResult).cell(index - 1).slot(from);
    }
    if (values.empty()) {
        begin(Handler::ReturnK).wide(program_.nothing().bits);
    } else if (const Value first(values.front()); first.is_register()) {
        begin(Handler::Return).slot(first.index());
    } else {
        begin(Handler::ReturnK).wide(program_.constant(first));
    }
}

}  // namespace mc::rts
