// The primitives on Double# and Float#.
#include <algorithm>
#include <cmath>
#include <limits>

#include "rts/primitives/big_number.hpp"
#include "rts/primitives/define.hpp"
#include "rts/primitives/inline_primitives.hpp"

namespace mc::rts {
namespace {

using enum Primitive;

// As decodeFloat: the mantissa is normalised even for a subnormal, and infinities and NaNs are read as if finite.
template <class Real>
std::tuple<Int, Int> decode(Real number) {
    using Limits = std::numeric_limits<Real>;
    using Bits = std::conditional_t<sizeof(Real) == sizeof(Word), Word, std::uint32_t>;
    if (std::isfinite(number)) {
        int exponent = 0;
        const auto mantissa = static_cast<Int>(std::ldexp(std::frexp(number, &exponent), Limits::digits));
        return {mantissa, mantissa == 0 ? 0 : exponent - Limits::digits};
    }
    constexpr Bits kHiddenBit = Bits{1} << (Limits::digits - 1);
    const auto mantissa = static_cast<Int>((std::bit_cast<Bits>(number) & (kHiddenBit - 1)) | kHiddenBit);
    return {std::signbit(number) ? -mantissa : mantissa, Limits::max_exponent + 1 - Limits::digits};
}

double encode(Int mantissa, Int exponent) {
    constexpr Int kFarOutOfRange = 1 << 20;
    return std::ldexp(static_cast<double>(mantissa),
                      static_cast<int>(std::clamp(exponent, -kFarOutOfRange, kFarOutOfRange)));
}

// Burger and Dybvig's free-format algorithm. std::to_chars would differ from GHC, which never uses a decimal that lies
// exactly half way to a neighbour: it shows 1e23 as 9.999999999999999e22.
template <class Real>
std::tuple<Int, Int> shortest_digits(Real number) {
    using Limits = std::numeric_limits<Real>;
    constexpr Int kLeastExponent = Limits::min_exponent - Limits::digits;
    if (number == 0) return {0, 0};
    auto [mantissa, exponent] = decode(std::fabs(number));
    if (exponent < kLeastExponent) mantissa >>= kLeastExponent - std::exchange(exponent, kLeastExponent);
    const bool gap_below_is_half = mantissa == Int{1} << (Limits::digits - 1) && exponent > kLeastExponent;

    // The number is rest / scale, and the half gaps to its neighbours are above / scale and below / scale.
    BigNumber rest(4 * mantissa);
    BigNumber scale(4);
    BigNumber above(2);
    BigNumber below(gap_below_is_half ? 1 : 2);
    BigNumber work;
    const auto multiply_numerators = [&] {
        for (BigNumber* each : {&rest, &above, &below}) mpz_mul(*each, *each, work);
    };
    const auto apply_power = [&](unsigned long base, Int power) {
        mpz_ui_pow_ui(work, base, std::abs(power));
        power >= 0 ? multiply_numerators() : mpz_mul(scale, scale, work);
    };
    const auto reaches_next_digit = [&] {
        mpz_add(work, rest, above);
        return mpz_cmp(work, scale) > 0;
    };
    apply_power(2, exponent);
    Int point = std::isfinite(number) ? static_cast<Int>(std::floor(std::log10(std::fabs(number)))) : 0;
    apply_power(10, -point);
    for (; reaches_next_digit(); ++point) mpz_mul_ui(scale, scale, 10);

    for (Int digits = 0;;) {
        mpz_set_ui(work, 10);
        multiply_numerators();
        mpz_tdiv_qr(work, rest, rest, scale);
        digits = digits * 10 + mpz_get_si(work);
        const bool may_round_down = mpz_cmp(rest, below) < 0;
        const bool may_round_up = reaches_next_digit();
        if (!may_round_down && !may_round_up) continue;
        mpz_mul_2exp(work, rest, 1);
        const bool rounds_up = may_round_up && (!may_round_down || mpz_cmp(work, scale) >= 0);
        return {digits + (rounds_up ? 1 : 0), point};
    }
}

void define_functions(PrimitiveTable& table) {
#define MC_BOTH(name, function)                                             \
    define<Double##name>(table, [](double x) { return std::function(x); }); \
    define<Float##name>(table, [](float x) { return std::function(x); });
    MC_BOTH(Exp, exp)
    MC_BOTH(Expm1, expm1)
    MC_BOTH(Log, log)
    MC_BOTH(Log1p, log1p)
    MC_BOTH(Sin, sin)
    MC_BOTH(Cos, cos)
    MC_BOTH(Tan, tan)
    MC_BOTH(Asin, asin)
    MC_BOTH(Acos, acos)
    MC_BOTH(Atan, atan)
    MC_BOTH(Sinh, sinh)
    MC_BOTH(Cosh, cosh)
    MC_BOTH(Tanh, tanh)
    MC_BOTH(Asinh, asinh)
    MC_BOTH(Acosh, acosh)
    MC_BOTH(Atanh, atanh)
#undef MC_BOTH
    define<DoublePower>(table, [](double x, double y) { return std::pow(x, y); });
    define<FloatPower>(table, [](float x, float y) { return std::pow(x, y); });
    define<FloatSqrt>(table, [](float x) { return std::sqrt(x); });
}

}  // namespace

void define_floats(PrimitiveTable& table) {
    define_functions(table);
    define<DoubleAbs>(table, [](double x) { return std::fabs(x); });
    define<DoubleFloor>(table, [](double x) { return std::floor(x); });
    define<DoubleCeiling>(table, [](double x) { return std::ceil(x); });
    define<DoubleRound>(table, [](double x) { return std::nearbyint(x); });
    define<WordToDouble>(table, [](Word a) { return static_cast<double>(a); });
    define<DoubleToWord>(table,
                         [](double x) { return x >= 0 && x < 0x1p64 ? static_cast<Word>(x) : truncate_to_int(x); });
    define<DoubleDecode>(table, [](double x) { return decode(x); });
    define<DoubleEncode>(table, [](Int mantissa, Int exponent) { return encode(mantissa, exponent); });
    define<DoubleDigits>(table, [](double x) { return shortest_digits(x); });

    define<DoubleToFloat>(table, [](float x) { return x; });
    define<IntToFloat>(table, [](Int a) { return static_cast<float>(a); });
    define<WordToFloat>(table, [](Word a) { return static_cast<float>(a); });
    define<FloatToBits>(table, [](float x) { return std::bit_cast<std::uint32_t>(x); });
    define<BitsToFloat>(table, [](std::uint32_t a) { return std::bit_cast<float>(a); });
    define<FloatAdd>(table, [](float x, float y) { return x + y; });
    define<FloatSubtract>(table, [](float x, float y) { return x - y; });
    define<FloatMultiply>(table, [](float x, float y) { return x * y; });
    define<FloatDivide>(table, [](float x, float y) { return x / y; });
    define<FloatDecode>(table, [](float x) { return decode(x); });
    define<FloatEncode>(table,
                        [](Int mantissa, Int exponent) { return static_cast<float>(encode(mantissa, exponent)); });
    define<FloatDigits>(table, [](float x) { return shortest_digits(x); });
}

}  // namespace mc::rts
