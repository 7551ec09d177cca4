#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "native/protocol/python_splice.hpp"

namespace mc::native {
namespace {

constexpr InterpreterCode kPython{1, {100, 200}, true};

// Each frame is a letter, innermost first: `E` is the evaluator, `I` another of the interpreter's, `|` an entry, `~`
// the mark of a cut and a digit a Python function. In the result, `*` is the interpreter's own work.
std::string spliced(std::string_view native, std::string_view python, InterpreterCode interpreter = kPython) {
    std::vector<Place> places;
    for (const char frame : python)
        places.push_back(frame == '~' ? Place::omitted()
                                      : PythonLine{frame == '|' ? PythonLine::kEntry : std::uint32_t(frame)}.place());
    const auto place_of = [](char frame) {
        return frame == '~' ? Place::omitted() : Place(frame == 'E' || frame == 'I' ? 1 : 2, frame == 'E' ? 150 : 50);
    };
    std::string mixed;
    const auto add_place = [&](Place place) {
        const std::uint32_t function = PythonLine::at(place).function;
        mixed += place == Place::omitted() ? '~' : function == PythonLine::kInterpreter ? '*' : char(function);
    };
    splice_python<char>(
        native, places, interpreter, place_of, [&](char frame) { mixed += frame; }, add_place);
    return mixed;
}

TEST(MixedStack, PutsEachEntrysFramesInThePlaceOfAnEvaluator) {
    EXPECT_EQ(spliced("aIEIbcIEIs", "12|34|"), "a12bc34s");
    EXPECT_EQ(spliced("IEIEIEIs", "1|2|3|"), "123s");
}

TEST(MixedStack, KeepsTheEntryPointOfAnExecutableThatHasTheInterpreter) { EXPECT_EQ(spliced("EIsI", "1|"), "1sI"); }

TEST(MixedStack, GivesNothingToAnEvaluatorThatHasNoFrameYet) { EXPECT_EQ(spliced("EIbIEs", "1|"), "b1s"); }

TEST(MixedStack, KeepsTheFramesOfAnEvaluatorThatIsNotRecognised) {
    EXPECT_EQ(spliced("aIIEs", "1|2|"), "a12s");
    EXPECT_EQ(spliced("IaIs", "1|"), "a1s");
}

TEST(MixedStack, HasOneFrameForTheInterpretersOwnWork) { EXPECT_EQ(spliced("aIIs", ""), "a*s"); }

TEST(MixedStack, CompletesANativeStackThatWasCutShort) {
    EXPECT_EQ(spliced("aEb~", "1|2|3|"), "a1b23");
    EXPECT_EQ(spliced("j~", "1|"), "j1");
    EXPECT_EQ(spliced("j~", ""), "j~");
}

TEST(MixedStack, EndsWherePythonsFramesWereCutShort) { EXPECT_EQ(spliced("aEbEcEs", "1|2~"), "a1b2~"); }

TEST(MixedStack, KeepsTheFramesOfAnApplicationThatHasTheInterpreterLinkedIn) {
    constexpr InterpreterCode kEmbedded{1, {100, 200}, false};
    EXPECT_EQ(spliced("IEIIs", "1|", kEmbedded), "1IIs");
    EXPECT_EQ(spliced("IIs", "", kEmbedded), "IIs");
}

}  // namespace
}  // namespace mc::native
