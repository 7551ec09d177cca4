// The primitives on machine integers and characters.
#include <utf8proc.h>

#include <cstring>
#include <numeric>

#include "rts/primitives/assigned_characters.hpp"
#include "rts/primitives/define.hpp"
#include "rts/primitives/inline_primitives.hpp"

namespace mc::rts {
namespace {

using enum Primitive;

// For when the answer is kept rather than branched on.
template <Primitive kPrimitive>
void define_comparison(PrimitiveTable& table) {
    table[static_cast<std::size_t>(kPrimitive)] = [](Machine& machine) {
        const auto& operands = machine.registers.operands;
        return Next::returning(compute_inline<kPrimitive>(operands[0], operands[1]));
    };
}

Word magnitude(Int number) { return number < 0 ? 0 - static_cast<Word>(number) : static_cast<Word>(number); }

std::int32_t change_case(std::int32_t from, std::int32_t to) {
    return is_assigned_character(from) && is_assigned_character(to) ? to : from;
}

void define_characters(PrimitiveTable& table) {
    // Haskell's order is utf8proc's, but with unassigned characters last instead of first.
    constexpr int kCategories = UTF8PROC_CATEGORY_CO + 1;
    define<CharCategory>(table, [](std::int32_t c) {
        return is_assigned_character(c) ? (utf8proc_category(c) + kCategories - 1) % kCategories : kCategories - 1;
    });
    // Unicode gives the sharp s no simple capital, though utf8proc does.
    constexpr std::int32_t kSharpS = 0xDF;
    define<CharToUpper>(table, [](std::int32_t c) { return c == kSharpS ? c : change_case(c, utf8proc_toupper(c)); });
    define<CharToTitle>(table, [](std::int32_t c) { return c == kSharpS ? c : change_case(c, utf8proc_totitle(c)); });
    define<CharToLower>(table, [](std::int32_t c) { return change_case(c, utf8proc_tolower(c)); });
}

}  // namespace

void define_words(PrimitiveTable& table) {
#define MC_ROW(unused, name) define_comparison<name>(table);
    MC_COMPARISON_PRIMITIVES(MC_ROW, )
#undef MC_ROW
    define<IntGcd>(table, [](Int a, Int b) { return std::gcd(magnitude(a), magnitude(b)); });
    define<IntMultiplyOverflows>(table, [](Int a, Int b) { return __builtin_mul_overflow(a, b, &a); });
    define<PopCount>(table, [](Word a) { return std::popcount(a); });
    define<LeadingZeros>(table, [](Word a) { return std::countl_zero(a); });
    define<TrailingZeros>(table, [](Word a) { return std::countr_zero(a); });
    define<ByteSwap>(table, [](Word a) { return __builtin_bswap64(a); });
    define<NarrowInt8>(table, [](std::int8_t a) { return a; });
    define<NarrowInt16>(table, [](std::int16_t a) { return a; });
    define<NarrowInt32>(table, [](std::int32_t a) { return a; });
    define<NarrowWord8>(table, [](std::uint8_t a) { return a; });
    define<NarrowWord16>(table, [](std::uint16_t a) { return a; });
    define<NarrowWord32>(table, [](std::uint32_t a) { return a; });
    define<WordQuot>(table, [](Word a, Word b) { return b == 0 ? 0 : a / b; });
    define<WordRem>(table, [](Word a, Word b) { return b == 0 ? 0 : a % b; });
    define<WordMultiplyWide>(table, [](Word a, Word b) {
        return std::tuple(static_cast<Word>(static_cast<__uint128_t>(a) * b >> 64U), a * b);
    });
    define<WordDivideWide>(table, [](Word high, Word low, Word divisor) {
        const __uint128_t whole = static_cast<__uint128_t>(high) << 64U | low;
        return divisor == 0 ? std::tuple<Word, Word>() : std::tuple(Word(whole / divisor), Word(whole % divisor));
    });
    define<AddressLength>(table, [](Word address) { return std::strlen(std::bit_cast<const char*>(address)); });
    define_characters(table);
}

}  // namespace mc::rts
