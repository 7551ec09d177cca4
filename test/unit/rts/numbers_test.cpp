#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <random>
#include <string>
#include <tuple>

#include "image_builder.hpp"
#include "rts/driver/load.hpp"
#include "rts/primitives/define.hpp"

namespace mc::rts::test {
namespace {

class Numbers : public testing::Test {
protected:
    Word call(Primitive primitive, std::initializer_list<Word> operands) {
        std::ranges::copy(operands, machine_->registers.operands.begin());
        return primitive_code(primitive)(*machine_).value;
    }
    Word integer(const std::string& digits) {
        return call(Primitive::BigRead, {make_text(*machine_, digits).bits, 10});
    }
    std::string show(Word big) { return std::string(Ref{call(Primitive::BigShow, {big})}.get<ByteArray>()->text()); }
    Word second_result() const { return machine_->registers.results[0]; }

    // As 0.DIGITSeEXPONENT.
    std::string digits(Primitive primitive, double number) {
        const Word all = call(primitive, {std::bit_cast<Word>(number)});
        return "0." + std::to_string(all) + "e" + std::to_string(static_cast<Int>(second_result()));
    }
    double ratio(Word numerator, Word denominator) {
        return std::bit_cast<double>(call(Primitive::BigRatioToDouble, {numerator, denominator}));
    }
    Word power_of_two(Word exponent) { return call(Primitive::BigShiftLeft, {integer("1"), exponent}); }

private:
    static Options interpreted() {
        Options options;
        options.use_jit = false;
        return options;
    }

    ImageBuilder builder_;
    const std::unique_ptr<Machine> machine_ = load_machine(builder_.image, interpreted());
};

TEST_F(Numbers, DigitsAreThoseOfGhc) {
    using Limits = std::numeric_limits<double>;
    EXPECT_EQ(digits(Primitive::DoubleDigits, 0.1), "0.1e0");
    EXPECT_EQ(digits(Primitive::DoubleDigits, 1000), "0.1e4");
    EXPECT_EQ(digits(Primitive::DoubleDigits, 1e23), "0.9999999999999999e23");
    EXPECT_EQ(digits(Primitive::DoubleDigits, Limits::denorm_min()), "0.5e-323");
    EXPECT_EQ(digits(Primitive::DoubleDigits, Limits::max()), "0.17976931348623157e309");
    EXPECT_EQ(digits(Primitive::FloatDigits, 0.3F), "0.3e0");
    EXPECT_EQ(digits(Primitive::FloatDigits, 16777216.0F), "0.16777216e8");
}

constexpr std::array kDivisions{std::tuple(Primitive::BigQuotRem, Primitive::BigQuot, Primitive::BigRem),
                                std::tuple(Primitive::BigDivMod, Primitive::BigDiv, Primitive::BigMod)};

// A negative divisor takes the general way.
TEST_F(Numbers, DividingByAPowerOfTwoAgreesWithDividingByItsNegation) {
    const auto negated = [&](Word big) { return call(Primitive::BigNegate, {big}); };
    for (const char* const digits :
         {"0", "7", "-8", "18446744073709551616", "-340282366920938463463374607431768211457"}) {
        for (const Word exponent : {0, 1, 63, 64, 65, 128, 200}) {
            const Word a = integer(digits);
            const Word b = power_of_two(exponent);
            for (const auto& [both, quotient, remainder] : kDivisions) {
                const std::string high = show(call(both, {negated(a), negated(b)}));
                const std::string low = show(negated(second_result()));
                EXPECT_EQ(show(call(quotient, {a, b})), high) << digits << ' ' << exponent;
                EXPECT_EQ(show(call(remainder, {a, b})), low) << digits << ' ' << exponent;
                EXPECT_EQ(show(call(both, {a, b})), high);
                EXPECT_EQ(show(second_result()), low);
            }
        }
    }
}

// The primitives that give both results always leave the work to GMP.
TEST_F(Numbers, AQuotientOrRemainderAloneIsThatOfThePair) {
    std::mt19937_64 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
    const auto number = [&](std::size_t most_digits) {
        std::string digits = random() % 4 == 0 ? "-1" : "1";
        for (std::size_t left = random() % most_digits; left > 0; --left) digits += std::to_string(random() % 10);
        return integer(digits);
    };
    for (int round = 0; round < 300; ++round) {
        const Word b = number(100);
        const Word factor = number(round % 10 == 0 ? 800 : 60);
        const Word a = round % 3 == 0 ? call(Primitive::BigMultiply, {factor, b}) : factor;
        for (const auto& [both, quotient, remainder] : kDivisions) {
            const std::string high = show(call(both, {a, b}));
            const std::string low = show(second_result());
            ASSERT_EQ(show(call(quotient, {a, b})), high) << show(a) << ' ' << show(b);
            ASSERT_EQ(show(call(remainder, {a, b})), low) << show(a) << ' ' << show(b);
        }
    }
}

TEST_F(Numbers, DigitsReadBackAsTheSameDouble) {
    std::mt19937_64 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
    for (int round = 0; round < 5000; ++round) {
        const auto number = std::bit_cast<double>(random() >> 1U);
        if (!std::isfinite(number)) continue;
        const std::string text = digits(Primitive::DoubleDigits, number);
        EXPECT_EQ(std::strtod(text.c_str(), nullptr), number) << text;
    }
}

TEST_F(Numbers, ARatioRoundsAsTheProcessorDivides) {
    std::mt19937_64 random(2);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
    for (int round = 0; round < 5000; ++round) {
        const Int a = static_cast<Int>(random()) >> (11 + random() % 50);
        const Word b = 1 + (random() >> (11 + random() % 50));
        EXPECT_EQ(ratio(call(Primitive::BigFromInt, {static_cast<Word>(a)}), call(Primitive::BigFromWord, {b})),
                  static_cast<double>(a) / static_cast<double>(b));
    }
}

TEST_F(Numbers, ARatioRoundsToEvenAtBothEndsOfTheRange) {
    constexpr double kLeast = std::numeric_limits<double>::denorm_min();
    EXPECT_EQ(ratio(integer("1"), power_of_two(1074)), kLeast);
    EXPECT_EQ(ratio(integer("1"), power_of_two(1075)), 0);
    EXPECT_EQ(ratio(integer("3"), power_of_two(1076)), kLeast);
    EXPECT_EQ(ratio(integer("3"), power_of_two(1075)), 2 * kLeast);
    EXPECT_EQ(ratio(integer("9007199254740993"), integer("1")), 0x1p53);
    EXPECT_EQ(ratio(integer("9007199254740995"), integer("1")), 0x1p53 + 4);
    EXPECT_EQ(ratio(power_of_two(1024), integer("1")), std::numeric_limits<double>::infinity());
}

TEST_F(Numbers, BigDivisionRoundsEitherWay) {
    const Word a = integer("-100000000000000000000001");
    EXPECT_EQ(show(call(Primitive::BigQuotRem, {a, integer("10")})), "-10000000000000000000000");
    EXPECT_EQ(show(second_result()), "-1");
    EXPECT_EQ(show(call(Primitive::BigDivMod, {a, integer("10")})), "-10000000000000000000001");
    EXPECT_EQ(show(second_result()), "9");
}

TEST_F(Numbers, AnIntegerTooLargeForMemoryIsRefused) {
    EXPECT_THROW(power_of_two(Word{1} << 50U), ObjectTooLarge);
    EXPECT_THROW(call(Primitive::BigPower, {integer("3"), Word{1} << 62U}), ObjectTooLarge);
    EXPECT_EQ(show(call(Primitive::BigPower, {integer("-1"), (Word{1} << 62U) + 1})), "-1");
}

}  // namespace
}  // namespace mc::rts::test
