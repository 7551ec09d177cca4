// What the primitives that the interpreter runs without a call compute, on words.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "bytecode/primitives.hpp"
#include "rts/closure/objects.hpp"
#include "rts/primitives/always_inline.hpp"

namespace mc::rts {

using bytecode::Primitive;

// clang-format off
#define MC_UNARY_PRIMITIVES(EACH, ROW) \
    EACH(ROW, IntNegate) EACH(ROW, IntToDouble) EACH(ROW, DoubleToInt) EACH(ROW, DoubleNegate) \
    EACH(ROW, DoubleSqrt) EACH(ROW, BitNot) EACH(ROW, MutVarRead) EACH(ROW, ArraySize) EACH(ROW, BytesSize)
#define MC_BINARY_PRIMITIVES(EACH, ROW) \
    EACH(ROW, IntAdd) EACH(ROW, IntSubtract) EACH(ROW, IntMultiply) EACH(ROW, IntQuot) EACH(ROW, IntRem) \
    EACH(ROW, IntDiv) EACH(ROW, IntMod) EACH(ROW, BitAnd) EACH(ROW, BitOr) EACH(ROW, BitXor) EACH(ROW, ShiftLeft) \
    EACH(ROW, ShiftRightSigned) EACH(ROW, ShiftRight) EACH(ROW, DoubleAdd) EACH(ROW, DoubleSubtract) \
    EACH(ROW, DoubleMultiply) EACH(ROW, DoubleDivide) EACH(ROW, ArrayIndex) EACH(ROW, IndexInt64) \
    EACH(ROW, IndexWord8) EACH(ROW, AddressIndexByte)
#define MC_COMPARISON_PRIMITIVES(EACH, ROW) \
    EACH(ROW, IntEqual) EACH(ROW, IntNotEqual) EACH(ROW, IntLess) EACH(ROW, IntLessEqual) EACH(ROW, IntGreater) \
    EACH(ROW, IntGreaterEqual) EACH(ROW, WordLess) EACH(ROW, WordLessEqual) EACH(ROW, WordGreater) \
    EACH(ROW, WordGreaterEqual) EACH(ROW, DoubleEqual) EACH(ROW, DoubleNotEqual) EACH(ROW, DoubleLess) \
    EACH(ROW, DoubleLessEqual) EACH(ROW, DoubleGreater) EACH(ROW, DoubleGreaterEqual)
#define MC_CHECKED_PRIMITIVES(EACH, ROW) \
    EACH(ROW, IntAddChecked) EACH(ROW, IntSubtractChecked) EACH(ROW, IntMultiplyChecked)
// clang-format on

MC_INLINE std::int64_t as_int(Word word) { return static_cast<std::int64_t>(word); }
MC_INLINE double as_double(Word word) { return std::bit_cast<double>(word); }
MC_INLINE Word as_word(double number) { return std::bit_cast<Word>(number); }
MC_INLINE char* bytes_of(Word array) { return Ref{array}.get<ByteArray>()->bytes(); }

struct Division {
    Word quotient;
    Word remainder;
};

// Towards zero. Many processors divide 32 bits several times as fast as 64.
MC_INLINE Division divide(Word a, Word b) {
    if (b + 1 <= 1) [[unlikely]] {  // 0 or -1, on which the processor may trap.
        return {a * b, 0};
    }
    if ((a | b) >> 32U == 0) {
        const auto small_a = static_cast<std::uint32_t>(a);
        const auto small_b = static_cast<std::uint32_t>(b);
        return {small_a / small_b, small_a % small_b};
    }
    return {static_cast<Word>(as_int(a) / as_int(b)), static_cast<Word>(as_int(a) % as_int(b))};
}

MC_INLINE Division divide_down(Word a, Word b) {
    const Division division = divide(a, b);
    const bool is_above = division.remainder != 0 && as_int(division.remainder ^ b) < 0;
    return is_above ? Division{division.quotient - 1, division.remainder + b} : division;
}

MC_INLINE Word truncate_to_int(double number) {
    constexpr double kLimit = 0x1p63;
    return static_cast<Word>(std::fabs(number) < kLimit ? static_cast<std::int64_t>(number)
                                                        : std::numeric_limits<std::int64_t>::min());
}

// The second operand of a unary one is ignored.
template <Primitive kPrimitive>
MC_INLINE Word compute_inline(Word a, Word b);

#define MC_DEFINE(name, ...)                                                          \
    template <>                                                                       \
    MC_INLINE Word compute_inline<Primitive::name>(Word a, [[maybe_unused]] Word b) { \
        return __VA_ARGS__;                                                           \
    }

MC_DEFINE(IntNegate, 0 - a)
MC_DEFINE(IntToDouble, as_word(static_cast<double>(as_int(a))))
MC_DEFINE(DoubleToInt, truncate_to_int(as_double(a)))
MC_DEFINE(DoubleNegate, as_word(-as_double(a)))
MC_DEFINE(DoubleSqrt, as_word(std::sqrt(as_double(a))))
MC_DEFINE(BitNot, ~a)
MC_DEFINE(MutVarRead, Ref{a}.get<MutVar>()->value.bits)
MC_DEFINE(ArraySize, Ref{a}.get<Array>()->count)
MC_DEFINE(BytesSize, Ref{a}.get<ByteArray>()->size_bytes)

MC_DEFINE(IntAdd, a + b)
MC_DEFINE(IntSubtract, a - b)
MC_DEFINE(IntMultiply, (a * b))
MC_DEFINE(IntQuot, divide(a, b).quotient)
MC_DEFINE(IntRem, divide(a, b).remainder)
MC_DEFINE(IntDiv, divide_down(a, b).quotient)
MC_DEFINE(IntMod, divide_down(a, b).remainder)
MC_DEFINE(BitAnd, (a & b))
MC_DEFINE(BitOr, a | b)
MC_DEFINE(BitXor, a ^ b)
MC_DEFINE(ShiftLeft, a << (b % 64))
MC_DEFINE(ShiftRightSigned, static_cast<Word>(as_int(a) >> (b % 64)))
MC_DEFINE(ShiftRight, a >> (b % 64))
MC_DEFINE(DoubleAdd, as_word(as_double(a) + as_double(b)))
MC_DEFINE(DoubleSubtract, as_word(as_double(a) - as_double(b)))
MC_DEFINE(DoubleMultiply, as_word(as_double(a) * as_double(b)))
MC_DEFINE(DoubleDivide, as_word(as_double(a) / as_double(b)))
MC_DEFINE(ArrayIndex, Ref{a}.get<Array>()->elements()[b].bits)
MC_DEFINE(IndexInt64, load<Word>(bytes_of(a) + b * sizeof(Word)))
MC_DEFINE(IndexWord8, load<std::uint8_t>(bytes_of(a) + b))
MC_DEFINE(AddressIndexByte, *std::bit_cast<const std::uint8_t*>(a + b))

MC_DEFINE(IntEqual, a == b)
MC_DEFINE(IntNotEqual, a != b)
MC_DEFINE(IntLess, as_int(a) < as_int(b))
MC_DEFINE(IntLessEqual, as_int(a) <= as_int(b))
MC_DEFINE(IntGreater, as_int(a) > as_int(b))
MC_DEFINE(IntGreaterEqual, as_int(a) >= as_int(b))
MC_DEFINE(WordLess, a < b)
MC_DEFINE(WordLessEqual, a <= b)
MC_DEFINE(WordGreater, a > b)
MC_DEFINE(WordGreaterEqual, a >= b)
MC_DEFINE(DoubleEqual, as_double(a) == as_double(b))
MC_DEFINE(DoubleNotEqual, as_double(a) != as_double(b))
MC_DEFINE(DoubleLess, as_double(a) < as_double(b))
MC_DEFINE(DoubleLessEqual, as_double(a) <= as_double(b))
MC_DEFINE(DoubleGreater, as_double(a) > as_double(b))
MC_DEFINE(DoubleGreaterEqual, as_double(a) >= as_double(b))

#undef MC_DEFINE

}  // namespace mc::rts
