#include "compiler/optimise/fold.hpp"

#include <bit>

namespace mc::compiler::optimise {

using namespace anf;
using bytecode::Primitive;

namespace {

using Bits = std::uint64_t;

std::int64_t as_signed(Bits bits) { return static_cast<std::int64_t>(bits); }
double as_double(Bits bits) { return std::bit_cast<double>(bits); }
Bits bits_of(double value) { return std::bit_cast<Bits>(value); }
bool is_safe_divisor(Bits bits) { return bits != 0 && as_signed(bits) != -1; }

bool is_division(Primitive primitive) {
    return primitive == Primitive::IntQuot || primitive == Primitive::IntRem || primitive == Primitive::IntDiv ||
           primitive == Primitive::IntMod;
}

std::optional<Bits> fold_unary(Primitive primitive, Bits a) {
    switch (primitive) {
    case Primitive::IntNegate: return 0 - a;
    case Primitive::BitNot: return ~a;
    case Primitive::DoubleNegate: return bits_of(-as_double(a));
    case Primitive::IntToDouble: return bits_of(static_cast<double>(as_signed(a)));
    case Primitive::IntToFloat: return bits_of(static_cast<float>(as_signed(a)));
    default: return std::nullopt;
    }
}

Bits divide(Primitive primitive, std::int64_t a, std::int64_t b) {
    const bool floors = primitive == Primitive::IntDiv || primitive == Primitive::IntMod;
    const std::int64_t quotient = a / b - (floors && a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
    const bool wants_quotient = primitive == Primitive::IntQuot || primitive == Primitive::IntDiv;
    return wants_quotient ? static_cast<Bits>(quotient)
                          : static_cast<Bits>(a) - static_cast<Bits>(quotient) * static_cast<Bits>(b);
}

std::optional<Bits> fold_binary(Primitive primitive, Bits a, Bits b) {
    if (is_division(primitive) && is_safe_divisor(b)) return divide(primitive, as_signed(a), as_signed(b));
    switch (primitive) {
    case Primitive::IntAdd: return a + b;
    case Primitive::IntSubtract: return a - b;
    case Primitive::IntMultiply: return a * b;
    case Primitive::IntEqual: return a == b;
    case Primitive::IntNotEqual: return a != b;
    case Primitive::IntLess: return as_signed(a) < as_signed(b);
    case Primitive::IntLessEqual: return as_signed(a) <= as_signed(b);
    case Primitive::IntGreater: return as_signed(a) > as_signed(b);
    case Primitive::IntGreaterEqual: return as_signed(a) >= as_signed(b);
    case Primitive::WordLess: return a < b;
    case Primitive::WordLessEqual: return a <= b;
    case Primitive::WordGreater: return a > b;
    case Primitive::WordGreaterEqual: return a >= b;
    case Primitive::BitAnd: return a & b;
    case Primitive::BitOr: return a | b;
    case Primitive::BitXor: return a ^ b;
    case Primitive::ShiftLeft: return b < 64 ? std::optional(a << b) : std::nullopt;
    case Primitive::ShiftRight: return b < 64 ? std::optional(a >> b) : std::nullopt;
    case Primitive::DoubleAdd: return bits_of(as_double(a) + as_double(b));
    case Primitive::DoubleSubtract: return bits_of(as_double(a) - as_double(b));
    case Primitive::DoubleMultiply: return bits_of(as_double(a) * as_double(b));
    default: return std::nullopt;
    }
}

std::optional<std::vector<Atom>> fold_checked(Primitive primitive, std::int64_t a, std::int64_t b) {
    std::int64_t result = 0;
    const bool fits = (primitive == Primitive::IntAddChecked && !__builtin_add_overflow(a, b, &result)) ||
                      (primitive == Primitive::IntSubtractChecked && !__builtin_sub_overflow(a, b, &result)) ||
                      (primitive == Primitive::IntMultiplyChecked && !__builtin_mul_overflow(a, b, &result));
    if (!fits) return std::nullopt;
    return std::vector<Atom>{Number{static_cast<Bits>(result)}, Number{0}};
}

// Whether `x op constant` is `x`.
bool is_identity(Primitive primitive, Bits constant) {
    switch (primitive) {
    case Primitive::IntAdd:
    case Primitive::IntSubtract:
    case Primitive::BitOr:
    case Primitive::BitXor: return constant == 0;
    case Primitive::IntMultiply:
    case Primitive::IntQuot:
    case Primitive::IntDiv: return constant == 1;
    default: return false;
    }
}

}  // namespace

std::optional<std::vector<Atom>> fold(Primitive primitive, const std::vector<Atom>& operands) {
    if (operands.empty() || operands.size() > 2) return std::nullopt;
    const auto* left = operands.front().as<Number>();
    const auto* right = operands.back().as<Number>();
    if (right != nullptr && is_identity(primitive, right->bits)) return std::vector{operands.front()};
    const bool commutes =
        primitive == Primitive::IntAdd || primitive == Primitive::IntMultiply || primitive == Primitive::BitOr;
    if (left != nullptr && commutes && is_identity(primitive, left->bits)) return std::vector{operands.back()};
    if (primitive == Primitive::BitAnd && (left != nullptr ? left->bits == 0 : right != nullptr && right->bits == 0)) {
        return std::vector<Atom>{Number{0}};
    }
    if (left == nullptr || right == nullptr) return std::nullopt;
    const auto result =
        operands.size() == 1 ? fold_unary(primitive, left->bits) : fold_binary(primitive, left->bits, right->bits);
    if (result) return std::vector<Atom>{Number{*result}};
    return fold_checked(primitive, as_signed(left->bits), as_signed(right->bits));
}

bool is_total(const Operation& operation) {
    if (operation.kind != Operation::Kind::Primitive) return false;
    const auto* divisor = is_division(operation.primitive) ? operation.operands.back().as<Number>() : nullptr;
    return divisor != nullptr ? is_safe_divisor(divisor->bits)
                              : info(operation.primitive).purity == bytecode::Purity::Total;
}

}  // namespace mc::compiler::optimise
