#include "compiler/desugar/numbers.hpp"

#include <gmp.h>

#include <bit>
#include <charconv>
#include <cstdlib>
#include <cstring>

namespace mc::compiler::desugaring {
namespace {

constexpr int kDecimal = 10;

std::string decimal_text(mpz_srcptr number) {
    std::string text(mpz_sizeinbase(number, kDecimal) + 2, '\0');  // With room for a sign and a NUL.
    mpz_get_str(text.data(), kDecimal, number);
    text.resize(std::strlen(text.c_str()));
    return text;
}

}  // namespace

std::uint64_t wrapped_word(std::string_view digits) {
    const bool is_negative = digits.starts_with('-');
    std::uint64_t value = 0;
    for (const char digit : digits.substr(is_negative ? 1 : 0)) {
        value = value * kDecimal + static_cast<std::uint64_t>(digit - '0');
    }
    return is_negative ? 0 - value : value;
}

bool fits_int(std::string_view digits) {
    std::int64_t value = 0;
    return std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc();
}

std::uint64_t floating_bits(std::string_view digits, std::int64_t exponent, bool is_single) {
    // The text has no decimal point, so the locale does not matter.
    const std::string text = std::string(digits) + "e" + std::to_string(exponent);
    const double value = is_single ? std::strtof(text.c_str(), nullptr) : std::strtod(text.c_str(), nullptr);
    return std::bit_cast<std::uint64_t>(value);
}

std::optional<ExactFraction> exact_fraction(std::string_view digits, std::int64_t exponent) {
    if (exponent > kLargestExactExponent || exponent < -kLargestExactExponent) return std::nullopt;
    const std::string zeros(static_cast<std::size_t>(std::abs(exponent)), '0');
    const std::string text = std::string(digits) + (exponent < 0 ? "/1" : "") + zeros;
    mpq_t value;
    mpq_init(value);
    mpq_set_str(value, text.c_str(), kDecimal);
    mpq_canonicalize(value);
    ExactFraction fraction{decimal_text(mpq_numref(value)), decimal_text(mpq_denref(value))};
    mpq_clear(value);
    return fraction;
}

}  // namespace mc::compiler::desugaring
