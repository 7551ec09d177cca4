// The values of numeric literals.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mc::compiler::desugaring {

// An exact fraction is written out in full, so a literal at that type may have no larger an exponent.
inline constexpr std::int64_t kLargestExactExponent = 100'000;

// In each, `digits` are decimal and may follow a minus sign.

// Modulo two to the 64.
std::uint64_t wrapped_word(std::string_view digits);
bool fits_int(std::string_view digits);

// The bits of the nearest double, or of the double that equals the nearest float.
std::uint64_t floating_bits(std::string_view digits, std::int64_t exponent, bool is_single);

// In lowest terms, with a positive denominator.
struct ExactFraction {
    std::string numerator;
    std::string denominator;
};
std::optional<ExactFraction> exact_fraction(std::string_view digits, std::int64_t exponent);

}  // namespace mc::compiler::desugaring
