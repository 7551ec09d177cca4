// The choice of an instruction for each use of a primitive.
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "mpl/assert.hpp"
#include "rts/interpreter/synonyms.hpp"
#include "rts/interpreter/translator.hpp"
#include "rts/primitives/table.hpp"

namespace mc::rts {
namespace {

using bytecode::Primitive;

#define MC_ROW(unused, name) \
    if (primitive == Primitive::name) return Handler::name;

// Those whose operands are their results and then their own operands, all in registers.
std::optional<Handler> register_handler(Primitive primitive) {
    MC_UNARY_PRIMITIVES(MC_ROW, )
    MC_CHECKED_PRIMITIVES(MC_ROW, )
    MC_ROW(, ConstructorTag)
    MC_ROW(, MutVarWrite)
    MC_ROW(, ArrayWrite)
    MC_ROW(, WriteInt64)
    MC_ROW(, WriteInt8)
    return std::nullopt;
}

std::optional<Handler> binary_handler(Primitive primitive) {
    MC_BINARY_PRIMITIVES(MC_ROW, )
    return std::nullopt;
}

std::optional<Handler> comparison_handler(Primitive primitive) {
    MC_COMPARISON_PRIMITIVES(MC_ROW, )
    return std::nullopt;
}

#undef MC_ROW

// The one that gives the same answer with its operands exchanged.
std::optional<Primitive> mirrored(Primitive primitive) {
    using enum Primitive;
    constexpr std::pair<Primitive, Primitive> kMirrors[] = {
        {IntAdd, IntAdd},      {IntMultiply, IntMultiply},     {BitAnd, BitAnd},
        {BitOr, BitOr},        {DoubleAdd, DoubleAdd},         {DoubleMultiply, DoubleMultiply},
        {IntEqual, IntEqual},  {IntNotEqual, IntNotEqual},     {BitXor, BitXor},
        {IntLess, IntGreater}, {IntLessEqual, IntGreaterEqual}};
    for (const auto& [one, other] : kMirrors) {
        if (primitive == one) return other;
        if (primitive == other) return one;
    }
    return std::nullopt;
}

struct Binary {
    Primitive primitive;
    bytecode::Value left;
    bytecode::Value right;
};

Binary with_constant_last(Primitive primitive, std::span<const std::uint32_t> operands) {
    const bytecode::Value left(operands[0]);
    const bytecode::Value right(operands[1]);
    const std::optional<Primitive> mirror = left.is_register() ? std::nullopt : mirrored(primitive);
    return mirror ? Binary{*mirror, right, left} : Binary{primitive, left, right};
}

}  // namespace

void Translator::compute(List results, Primitive primitive, List operands) {
    primitive = canonical(primitive);
    if (primitive == Primitive::RealWorld || primitive == Primitive::Touch) return;
    const auto result = [&](std::size_t index) { return index < results.size() ? results[index] : spare(); };
    if (primitive == Primitive::SameWord) return copy(result(0), Value(operands[0]));
    if (compute_binary(result(0), primitive, operands)) return;

    if (const std::optional<Handler> handler = register_handler(primitive)) {
        std::vector<std::uint32_t> registers;
        for (std::size_t index = 0; index < info(primitive).results.size(); ++index) registers.push_back(result(index));
        for (const std::uint32_t operand : operands) registers.push_back(in_register(Value(operand)));
        begin(*handler);
        for (const std::uint32_t number : registers) assembler_.slot(number);
        return;
    }
    const bool has_few = operands.size() <= kFewOperands;
    call_primitive(has_few ? Handler::ComputeFew : Handler::ComputeMany, primitive, operands,
                   has_few ? kFewOperands : kManyOperands);
    assembler_.slot(result(0));
    collect_later_results(results);
}

bool Translator::compute_binary(std::uint32_t result, Primitive primitive, List operands) {
    std::optional<Handler> handler = binary_handler(primitive);
    if (!handler) return false;
    const Binary binary = with_constant_last(primitive, operands);
    const std::uint32_t left = in_register(binary.left);
    if (binary.right.is_register()) {
        begin(*handler).slot(result).slot(left).slot(binary.right.index());
        return true;
    }
    Word right = program_.constant(binary.right);
    if (std::has_single_bit(right) && static_cast<std::int64_t>(right) > 0) {
        if (primitive == Primitive::IntDiv) {
            handler = Handler::ShiftRightSigned;
            right = std::countr_zero(right);
        } else if (primitive == Primitive::IntMod) {
            handler = Handler::BitAnd;
            right -= 1;
        }
    }
    begin(with_constant(*handler)).slot(result).slot(left).wide(right);
    return true;
}

void Translator::call_primitive(Handler handler, Primitive primitive, List operands, std::size_t operand_cells) {
    MC_ASSERT(operands.size() == info(primitive).operands.size() && operands.size() <= operand_cells);
    std::array<std::uint32_t, kManyOperands> registers{};
    for (std::size_t index = 0; index < operands.size(); ++index)
        registers[index] = in_register(Value(operands[index]));
    begin(handler).wide(reinterpret_cast<Word>(primitive_code(primitive)));
    for (const std::uint32_t number : std::span(registers).first(operand_cells)) assembler_.slot(number);
}

void Translator::invoke(const Continuation& continuation) {
    const auto primitive = static_cast<Primitive>(reader_.word());
    const List operands = reader_.list();
    if (primitive == Primitive::EvaluateInOrder) {
        const std::uint32_t result = continuation.results.empty() ? spare() : continuation.results.front();
        return evaluate({continuation.layout, List(&result, 1)}, Value(operands[0]));
    }
    MC_ASSERT(info(primitive).may_collect);
    call_primitive(continuation.is_tail() ? Handler::TailInvoke : Handler::Invoke, primitive, operands,
                   kInvokeOperands);
    end_call(continuation);
}

void Translator::jump_unless() {
    const Primitive primitive = canonical(static_cast<Primitive>(reader_.word()));
    const List operands = reader_.list();
    const Label otherwise = target(reader_.word());
    if (!comparison_handler(primitive)) {
        const std::uint32_t answer = spare();
        compute(List(&answer, 1), primitive, operands);
        begin(Handler::IntNotEqualK).slot(answer).wide(0).label(otherwise);
        return;
    }
    const Binary binary = with_constant_last(primitive, operands);
    const Handler handler = comparison_handler(binary.primitive).value_or(Handler::Unreachable);
    const std::uint32_t left = in_register(binary.left);
    if (binary.right.is_register()) {
        begin(handler).slot(left).slot(binary.right.index()).label(otherwise);
    } else {
        begin(with_constant(handler)).slot(left).wide(program_.constant(binary.right)).label(otherwise);
    }
}

}  // namespace mc::rts
