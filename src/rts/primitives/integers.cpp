// The primitives on integers of any size. One is a ByteArray of GMP's signed limb count and then the limbs, of which
// up to two may be spare.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <string>

#include "rts/primitives/big_number.hpp"
#include "rts/primitives/define.hpp"

namespace mc::rts {
namespace {

using enum Primitive;

static_assert(sizeof(mp_limb_t) == sizeof(Word) && sizeof(long) == sizeof(Int));
constexpr Word kLimbBits = 64;

// GMP's view of an integer in the heap.
class View {
public:
    explicit View(ByteArray& array) : View(reinterpret_cast<mp_limb_t*>(array.bytes())) {}

    operator mpz_srcptr() const { return number_; }  // NOLINT(google-explicit-constructor)
    mpz_srcptr operator->() const { return number_; }

private:
    explicit View(mp_limb_t* words) : number_ MPZ_ROINIT_N(words + 1, static_cast<int>(words[0])) {}

    mpz_t number_;
};

// Most results are built here and then copied, so that the usual small ones cost no call of malloc.
mpz_ptr workspace(std::size_t index = 0) {
    thread_local std::array<BigNumber, 2> numbers;
    return numbers[index];
}

Ref make_integer(Machine& machine, const mp_limb_t* limbs, std::size_t count, bool is_negative) {
    // GMP may read one limb even of zero.
    ByteArray& array = make_bytes(machine, (1 + std::max<std::size_t>(count, 1)) * kWordBytes);
    auto* const words = reinterpret_cast<mp_limb_t*>(array.bytes());
    words[0] = is_negative ? 0 - count : count;
    words[1] = count == 0 ? 0 : limbs[0];
    if (count > 1) std::copy_n(limbs + 1, count - 1, words + 2);
    return Ref::unlifted(&array);
}

Ref make_integer(Machine& machine, mpz_ptr number) {
    constexpr std::size_t kMostKeptLimbs = std::size_t{1} << 16U;
    const Ref result = make_integer(machine, mpz_limbs_read(number), mpz_size(number), mpz_sgn(number) < 0);
    if (mpz_size(number) > kMostKeptLimbs) mpz_realloc2(number, kLimbBits);
    return result;
}

// GMP aborts the process when a number outgrows its limb count or the memory, so this refuses first.
void require_bits(const Machine& machine, double bits) {
    constexpr double kMostBits = 0x1p36;
    if (bits > kMostBits) throw ObjectTooLarge();
    machine.heap.require_room(static_cast<Word>(bits) / kLimbBits, kWordBytes);
}

// The commonest operations write straight into the heap. `fill` is given room for `count` limbs, and writes them all.
Ref make_integer_by(Machine& machine, std::size_t count, bool is_negative, auto&& fill) {
    ByteArray& array = make_bytes(machine, (1 + count) * kWordBytes);
    auto* const words = reinterpret_cast<mp_limb_t*>(array.bytes());
    fill(words + 1);
    std::size_t used = count;
    while (used > 0 && words[used] == 0) --used;
    if (used + 2 < count) return make_integer(machine, words + 1, used, is_negative);
    words[0] = is_negative ? 0 - used : used;
    return Ref::unlifted(&array);
}

// An integer in the heap, for GMP's low-level functions. Zero has one limb.
struct Limbs {
    explicit Limbs(ByteArray& array)
        : first(reinterpret_cast<const mp_limb_t*>(array.bytes()) + 1),
          count(std::max<mp_size_t>(std::abs(static_cast<mp_size_t>(first[-1])), 1)),
          is_negative(static_cast<mp_size_t>(first[-1]) < 0) {}

    const mp_limb_t* first;
    mp_size_t count;
    bool is_negative;
};

Ref add_integers(Machine& machine, Limbs a, Limbs b) {
    const bool subtracts = a.is_negative != b.is_negative;
    if (a.count < b.count || (subtracts && a.count == b.count && mpn_cmp(a.first, b.first, a.count) < 0))
        std::swap(a, b);
    return make_integer_by(machine, a.count + (subtracts ? 0 : 1), a.is_negative, [&](mp_limb_t* sum) {
        if (subtracts) {
            mpn_sub(sum, a.first, a.count, b.first, b.count);
        } else {
            sum[a.count] = mpn_add(sum, a.first, a.count, b.first, b.count);
        }
    });
}

Ref multiply_integers(Machine& machine, Limbs a, Limbs b) {
    constexpr mp_size_t kHarmlessLimbs = 1 << 16;
    if (a.count < b.count) std::swap(a, b);
    if (a.count > kHarmlessLimbs) require_bits(machine, static_cast<double>((a.count + b.count) * kLimbBits));
    return make_integer_by(machine, a.count + b.count, a.is_negative != b.is_negative, [&](mp_limb_t* product) {
        if (b.count == 1) {
            product[a.count] = mpn_mul_1(product, a.first, a.count, b.first[0]);
        } else if (a.first == b.first) {
            mpn_sqr(product, a.first, a.count);
        } else {
            mpn_mul(product, a.first, a.count, b.first, b.count);
        }
    });
}

Word bit_length(mpz_srcptr number) { return mpz_sgn(number) == 0 ? 0 : mpz_sizeinbase(number, 2); }

template <Primitive kPrimitive, auto kOperation>
void define_binary(PrimitiveTable& table) {
    define<kPrimitive>(table, [](Machine& machine, ByteArray& a, ByteArray& b) {
        kOperation(workspace(), View(a), View(b));
        return make_integer(machine, workspace());
    });
}

// A division by one of these is a shift, which GMP does not look for. `even` and halving are in many inner loops.
[[gnu::always_inline]] inline std::optional<mp_bitcnt_t> exponent_if_power_of_two(Limbs number) {
    const std::span<const mp_limb_t> limbs(number.first, static_cast<std::size_t>(number.count));
    if (number.is_negative || (limbs.back() & (limbs.back() - 1)) != 0) return std::nullopt;
    if (!std::all_of(limbs.begin(), limbs.end() - 1, [](mp_limb_t limb) { return limb == 0; })) return std::nullopt;
    return (limbs.size() - 1) * kLimbBits + static_cast<Word>(std::countr_zero(limbs.back()));
}

using Divide = void(mpz_ptr, mpz_srcptr, mpz_srcptr);
using Shift = void(mpz_ptr, mpz_srcptr, mp_bitcnt_t);

Ref divide_in_workspace(Machine& machine, ByteArray& a, ByteArray& b, Divide* divide, Shift* shift) {
    const std::optional<mp_bitcnt_t> bits = exponent_if_power_of_two(Limbs(b));
    bits ? shift(workspace(), View(a), *bits) : divide(workspace(), View(a), View(b));
    return make_integer(machine, workspace());
}

// Unless a number is negative, the way of rounding does not matter.
template <Primitive kPrimitive, Divide* kDivide, Shift* kShift>
void define_quotient(PrimitiveTable& table) {
    define<kPrimitive>(table, [](Machine& machine, ByteArray& dividend, ByteArray& divisor) {
        const Limbs a(dividend);
        const Limbs b(divisor);
        if (a.is_negative || b.count > 1 || b.first[0] == 1 || !exponent_if_power_of_two(b))
            return divide_in_workspace(machine, dividend, divisor, kDivide, kShift);
        return make_integer_by(machine, a.count, false, [&](mp_limb_t* quotient) {
            mpn_rshift(quotient, a.first, a.count, std::countr_zero(b.first[0]));
        });
    });
}

template <Primitive kPrimitive, Divide* kDivide, Shift* kShift>
void define_remainder(PrimitiveTable& table) {
    define<kPrimitive>(table, [](Machine& machine, ByteArray& dividend, ByteArray& divisor) {
        const Limbs a(dividend);
        const Limbs b(divisor);
        const bool is_usual = !a.is_negative && !b.is_negative && a.count >= b.count;
        if (is_usual && exponent_if_power_of_two(b))
            return make_integer_by(machine, b.count, false, [&](mp_limb_t* remainder) {
                for (mp_size_t at = 0; at < b.count; ++at) remainder[at] = a.first[at] & (b.first[at] - 1);
            });
        std::array<mp_limb_t, 32> quotient;
        if (!is_usual || a.count - b.count >= std::ssize(quotient))
            return divide_in_workspace(machine, dividend, divisor, kDivide, kShift);
        return make_integer_by(machine, b.count, false, [&](mp_limb_t* remainder) {
            mpn_tdiv_qr(quotient.data(), remainder, 0, a.first, a.count, b.first, b.count);
        });
    });
}

template <Primitive kPrimitive, auto kDivide, auto kHighBits, auto kLowBits>
void define_division(PrimitiveTable& table) {
    define<kPrimitive>(table, [](Machine& machine, ByteArray& a, ByteArray& b) {
        if (const std::optional<mp_bitcnt_t> bits = exponent_if_power_of_two(Limbs(b))) {
            kHighBits(workspace(0), View(a), *bits);
            kLowBits(workspace(1), View(a), *bits);
        } else {
            kDivide(workspace(0), workspace(1), View(a), View(b));
        }
        const Ref quotient = make_integer(machine, workspace(0));
        return std::tuple(quotient, make_integer(machine, workspace(1)));
    });
}

double scale_by_power_of_two(double number, Int exponent) {
    constexpr Int kFarOutOfRange = 1 << 20;
    return std::ldexp(number, static_cast<int>(std::clamp(exponent, -kFarOutOfRange, kFarOutOfRange)));
}

// Drops the bits that do not fit, as GHC does.
double encode_truncating(mpz_srcptr mantissa, Int exponent) {
    constexpr Int kBeyondAnyInteger = Int{1} << 40U;
    long own_exponent = 0;
    const double fraction = mpz_get_d_2exp(&own_exponent, mantissa);
    return scale_by_power_of_two(fraction, own_exponent + std::clamp(exponent, -kBeyondAnyInteger, kBeyondAnyInteger));
}

// To the nearest, and a tie to the even one.
template <class Real>
Real divide_rounding(mpz_srcptr numerator, mpz_srcptr denominator) {
    using Limits = std::numeric_limits<Real>;
    if (mpz_sgn(numerator) == 0) return 0;
    // Scaled so that the quotient has two or three bits more than will be kept.
    const Int lengths = static_cast<Int>(bit_length(numerator)) - static_cast<Int>(bit_length(denominator));
    const Int exponent = std::max<Int>(lengths, Limits::min_exponent) - Limits::digits - 2;
    BigNumber top;
    BigNumber bottom;
    mpz_mul_2exp(top, numerator, std::max<Int>(-exponent, 0));
    mpz_mul_2exp(bottom, denominator, std::max<Int>(exponent, 0));
    mpz_tdiv_qr(top, bottom, top, bottom);
    const Word quotient = mpz_get_ui(top) | (mpz_sgn(bottom) == 0 ? 0 : 1);

    const unsigned dropped = quotient >> (Limits::digits + 2) == 0 ? 2 : 3;
    const Word half = Word{1} << (dropped - 1);
    const Word kept = (quotient + half - 1 + (quotient >> dropped & 1U)) >> dropped;
    return static_cast<Real>(mpz_sgn(numerator) * scale_by_power_of_two(static_cast<double>(kept), exponent + dropped));
}

Ref read_integer(Machine& machine, const char* digits, int base) {
    if (mpz_set_str(workspace(), digits, base) != 0) mpz_set_ui(workspace(), 0);
    return make_integer(machine, workspace());
}

void define_arithmetic(PrimitiveTable& table) {
    define<BigAdd>(
        table, [](Machine& machine, ByteArray& a, ByteArray& b) { return add_integers(machine, Limbs(a), Limbs(b)); });
    define<BigSubtract>(table, [](Machine& machine, ByteArray& a, ByteArray& b) {
        Limbs negated(b);
        negated.is_negative = !negated.is_negative;
        return add_integers(machine, Limbs(a), negated);
    });
    define<BigMultiply>(table, [](Machine& machine, ByteArray& a, ByteArray& b) {
        return multiply_integers(machine, Limbs(a), Limbs(b));
    });
    define_quotient<BigQuot, mpz_tdiv_q, mpz_tdiv_q_2exp>(table);
    define_remainder<BigRem, mpz_tdiv_r, mpz_tdiv_r_2exp>(table);
    define_quotient<BigDiv, mpz_fdiv_q, mpz_fdiv_q_2exp>(table);
    define_remainder<BigMod, mpz_fdiv_r, mpz_fdiv_r_2exp>(table);
    define_binary<BigGcd, mpz_gcd>(table);
    define_binary<BigAnd, mpz_and>(table);
    define_binary<BigOr, mpz_ior>(table);
    define_binary<BigXor, mpz_xor>(table);
    define_division<BigQuotRem, mpz_tdiv_qr, mpz_tdiv_q_2exp, mpz_tdiv_r_2exp>(table);
    define_division<BigDivMod, mpz_fdiv_qr, mpz_fdiv_q_2exp, mpz_fdiv_r_2exp>(table);
    define<BigNegate>(table, [](Machine& machine, ByteArray& a) {
        const View view(a);
        return make_integer(machine, mpz_limbs_read(view), mpz_size(view), mpz_sgn(view) > 0);
    });
    define<BigShiftLeft>(table, [](Machine& machine, ByteArray& a, Word count) {
        const View view(a);
        if (mpz_sgn(view) != 0)
            require_bits(machine, static_cast<double>(bit_length(view)) + static_cast<double>(count));
        mpz_mul_2exp(workspace(), view, count);
        return make_integer(machine, workspace());
    });
    define<BigShiftRight>(table, [](Machine& machine, ByteArray& a, Word count) {
        mpz_fdiv_q_2exp(workspace(), View(a), count);
        return make_integer(machine, workspace());
    });
    define<BigPower>(table, [](Machine& machine, ByteArray& a, Word exponent) {
        const View view(a);
        if (bit_length(view) > 1) {
            require_bits(machine, static_cast<double>(bit_length(view)) * static_cast<double>(exponent));
        } else if (exponent > 2) {
            exponent = 2 - exponent % 2;
        }
        mpz_pow_ui(workspace(), view, exponent);
        return make_integer(machine, workspace());
    });
}

void define_conversions(PrimitiveTable& table) {
    define<BigFromInt>(table, [](Machine& machine, Int a) {
        const mp_limb_t limb = a < 0 ? 0 - static_cast<Word>(a) : static_cast<Word>(a);
        return make_integer(machine, &limb, a == 0 ? 0 : 1, a < 0);
    });
    define<BigFromWord>(table,
                        [](Machine& machine, mp_limb_t a) { return make_integer(machine, &a, a == 0 ? 0 : 1, false); });
    define<BigEncodeDouble>(table, [](ByteArray& a, Int exponent) { return encode_truncating(View(a), exponent); });
    define<BigEncodeFloat>(
        table, [](ByteArray& a, Int exponent) { return static_cast<float>(encode_truncating(View(a), exponent)); });
    define<BigRatioToDouble>(table,
                             [](ByteArray& a, ByteArray& b) { return divide_rounding<double>(View(a), View(b)); });
    define<BigRatioToFloat>(table, [](ByteArray& a, ByteArray& b) { return divide_rounding<float>(View(a), View(b)); });
    define<BigShow>(table, [](Machine& machine, ByteArray& a) {
        std::string digits(mpz_sizeinbase(View(a), 10) + 2, '\0');
        return make_text(machine, mpz_get_str(digits.data(), 10, View(a)));
    });
    define<BigRead>(table, [](Machine& machine, ByteArray& digits, int base) {
        return read_integer(machine, std::string(digits.text()).c_str(), base);
    });
    define<BigFromLiteral>(table, [](Machine& machine, Word address) {
        return read_integer(machine, std::bit_cast<const char*>(address), 10);
    });
}

}  // namespace

void define_integers(PrimitiveTable& table) {
    define_arithmetic(table);
    define_conversions(table);
    define<BigCompare>(table, [](ByteArray& a, ByteArray& b) { return std::clamp(mpz_cmp(View(a), View(b)), -1, 1); });
    define<BigTestBit>(table, [](ByteArray& a, Word index) { return mpz_tstbit(View(a), index); });
    define<BigPopCount>(table, [](ByteArray& a) {
        const View view(a);
        return mpz_size(view) == 0 ? 0 : mpn_popcount(mpz_limbs_read(view), static_cast<mp_size_t>(mpz_size(view)));
    });
    define<BigBitLength>(table, [](ByteArray& a) { return bit_length(View(a)); });
}

}  // namespace mc::rts
