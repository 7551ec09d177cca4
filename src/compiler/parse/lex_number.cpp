// Numeric literals, in any radix and of any length.
#include <gmpxx.h>

#include <algorithm>

#include "compiler/parse/lexer.hpp"

namespace mc::compiler {
namespace {

// A fraction is an exact Rational, so its exponent is a count of digits that a later pass must hold.
constexpr std::int64_t kLargestExponent = 1'000'000;

bool is_digit_in(int radix, char byte) {
    if (byte >= '0' && byte <= '9') return byte - '0' < radix;
    return radix == 16 && ((byte >= 'a' && byte <= 'f') || (byte >= 'A' && byte <= 'F'));
}

// Underscores belong to a number only if more of it follows them.
Scanner past_underscores(Scanner scanner) {
    scanner.take_while([](char32_t code) { return code == '_'; });
    return scanner;
}

std::string take_digits(Scanner& scanner, int radix) {
    std::string digits;
    for (Scanner ahead = past_underscores(scanner); is_digit_in(radix, ahead.byte_ahead(0));
         ahead = past_underscores(ahead)) {
        digits += ahead.byte_ahead(0);
        ahead.advance();
        scanner = ahead;
    }
    return digits;
}

int take_radix(Scanner& scanner) {
    Scanner ahead = scanner;
    if (!ahead.accept("0")) return 10;
    const int radix = ahead.accept("x") || ahead.accept("X")   ? 16
                      : ahead.accept("o") || ahead.accept("O") ? 8
                      : ahead.accept("b") || ahead.accept("B") ? 2
                                                               : 10;
    if (radix == 10 || !is_digit_in(radix, past_underscores(ahead).byte_ahead(0))) return 10;
    scanner = ahead;
    return radix;
}

bool take_exponent(Scanner& scanner, int radix, std::int64_t& exponent) {
    Scanner ahead = past_underscores(scanner);
    if (!ahead.accept(radix == 10 ? "e" : "p") && !ahead.accept(radix == 10 ? "E" : "P")) return false;
    const bool is_negative = !ahead.accept("+") && ahead.accept("-");
    if (!is_digit_in(10, ahead.byte_ahead(0))) return false;
    for (const char digit : take_digits(ahead, 10)) {
        exponent = std::min(exponent * 10 + (digit - '0'), kLargestExponent + 1);
    }
    if (exponent > kLargestExponent) {
        syntax_error(ahead.span_since(scanner),
                     "this exponent is past the limit of " + std::to_string(kLargestExponent));
    }
    if (is_negative) exponent = -exponent;
    scanner = ahead;
    return true;
}

// Multiplies by a power of two, exactly: halving is multiplying by five and moving the decimal point.
void scale_by_two(mpz_class& value, std::int64_t power, std::int64_t& decimal_exponent) {
    mpz_class factor;
    mpz_ui_pow_ui(factor.get_mpz_t(), power < 0 ? 5 : 2, static_cast<unsigned long>(std::abs(power)));
    value *= factor;
    decimal_exponent = std::min<std::int64_t>(power, 0);
}

ast::LiteralKind take_hashes(Scanner& scanner, bool is_fraction, bool magic_hash) {
    using enum ast::LiteralKind;
    if (magic_hash && scanner.accept("##")) return is_fraction ? UnboxedDouble : UnboxedWord;
    if (magic_hash && scanner.accept("#")) return is_fraction ? UnboxedFloat : UnboxedInt;
    return is_fraction ? Fraction : Integer;
}

}  // namespace

ast::Literal lex_number(Scanner& scanner, bool magic_hash) {
    const int radix = take_radix(scanner);
    const std::string whole = take_digits(scanner, radix);
    std::string fraction;
    std::int64_t exponent = 0;
    bool has_exponent = false;
    if (radix >= 10) {
        if (is_digit_in(radix, scanner.byte_ahead(1)) && scanner.accept(".")) fraction = take_digits(scanner, radix);
        has_exponent = take_exponent(scanner, radix, exponent);
    }

    ast::Literal literal;
    literal.kind = take_hashes(scanner, has_exponent || !fraction.empty(), magic_hash);
    mpz_class value(whole + fraction, radix);
    const auto fraction_digits = static_cast<std::int64_t>(fraction.size());
    if (radix == 16) {
        scale_by_two(value, exponent - 4 * fraction_digits, literal.exponent);
    } else {
        literal.exponent = exponent - fraction_digits;
    }
    literal.text = value.get_str();
    return literal;
}

}  // namespace mc::compiler
