// Whatever is done to an input, the answer is a report or a refusal that says where.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "../../fuzz/exercise.hpp"
#include "../support/synthetic.hpp"
#include "../support/test_files.hpp"
#include "census/store/census_file.hpp"
#include "census/store/whole_file.hpp"
#include "import/ghc_file.hpp"

namespace mc::tools {
namespace {

std::string with_bit_flipped(std::string bytes, std::mt19937& random) {
    char& byte = bytes[random() % bytes.size()];
    byte = static_cast<char>(byte ^ (1 << random() % 8));
    return bytes;
}

auto is_nothing_or_placed() { return testing::MatchesRegex("(f:[0-9]+:[0-9]+: .+)?"); }

TEST(GhcFile, WithABitFlippedItIsReadOrRefusedAtItsPlace) {
    std::mt19937 random(1);
    for (const std::string& text : files_in("commands/profiles/ghc"))
        for (int trial = 0; trial < 40; ++trial)
            ASSERT_THAT(exercise_ghc_file(with_bit_flipped(text, random)), is_nothing_or_placed());
}

TEST(Eventlog, WithABitFlippedItIsReadOrRefusedAtItsPlace) {
    std::mt19937 random(1);
    for (const std::string& bytes : files_in("commands/profiles/eventlogs"))
        for (int trial = 0; trial < 20; ++trial)
            ASSERT_THAT(exercise_ghc_file(with_bit_flipped(bytes, random)),
                        testing::AnyOf(is_nothing_or_placed(), testing::MatchesRegex("f: byte [0-9]+: .+")));
}

TEST(GhcFile, RefusesAStackThatIsTooDeep) {
    std::string text = "{\"profile\":";
    for (std::size_t depth = 0; depth < 2 * import::kDeepestStack; ++depth) text += R"({"id":1,"children":[)";
    EXPECT_THAT(exercise_ghc_file(text), testing::HasSubstr("more than 10,000 frames"));
}

TEST(Profile, WithABitFlippedUnderItsChecksumItIsReadOrRefused) {
    const std::string profile = census::encode_profile(census::sample_job());
    std::mt19937 random(1);
    const auto flip = [&](std::string& section) { section = with_bit_flipped(section, random); };
    for (std::size_t trial = 0; trial < 150; ++trial)
        ASSERT_THAT(exercise_profile(with_section_changed(profile, trial, flip)),
                    testing::MatchesRegex("(the profile is damaged: .+)?"));
}

TEST(Snapshot, CutOrWithABitFlippedItIsReadOrRefused) {
    const std::string snapshot = *census::read_whole_file(kTestSources / "commands/profiles/version-1.snapshot", "");
    ASSERT_EQ(exercise_snapshot(snapshot), "");
    for (std::size_t size = 0; size < snapshot.size(); size += 97)
        ASSERT_NE(exercise_snapshot(snapshot.substr(0, size)), "");
    std::mt19937 random(1);
    const auto flip = [&](std::string& section) { section = with_bit_flipped(section, random); };
    for (std::size_t trial = 0; trial < 150; ++trial) {
        ASSERT_THAT(exercise_snapshot(with_section_changed(snapshot, trial, flip)),
                    testing::MatchesRegex("(the snapshot is damaged: .+)?"));
    }
}

}  // namespace
}  // namespace mc::tools
