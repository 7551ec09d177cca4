// Whatever is done to an input, the answer is a report or a refusal that says where.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "../../fuzz/exercise.hpp"
#include "../support/synthetic.hpp"
#include "census/store/census_file.hpp"
#include "census/store/whole_file.hpp"
#include "tools/import/ghc_file.hpp"

namespace mc::tools {
namespace {

// The compiler is given this file by its path from the build tree, where the program is.
const std::filesystem::path kTestSources = std::filesystem::canonical("/proc/self/exe").parent_path() /
                                           std::filesystem::path(__FILE__).parent_path() / "../..";

std::vector<std::string> files_in(const std::string& folder) {
    std::vector<std::string> texts;
    for (const auto& entry : std::filesystem::directory_iterator(kTestSources / folder))
        if (entry.path().extension() != ".md" && entry.path().extension() != ".hs")
            texts.push_back(*census::read_whole_file(entry.path(), ""));
    EXPECT_FALSE(texts.empty());
    std::sort(texts.begin(), texts.end());
    return texts;
}

std::string with_bit_flipped(std::string bytes, std::mt19937& random) {
    char& byte = bytes[random() % bytes.size()];
    byte = static_cast<char>(byte ^ (1 << random() % 8));
    return bytes;
}

auto is_nothing_or_placed() { return testing::MatchesRegex("(f:[0-9]+:[0-9]+: .+)?"); }

TEST(GhcFile, CutAnywhereItGivesNoMoreThanTheWholeHolds) {
    for (const std::string& text : files_in("commands/profiles/ghc")) {
        ImportedRank whole;
        ASSERT_FALSE(read_ghc_file("f", text, whole));
        ASSERT_THAT(whole.warnings, testing::IsEmpty());
        const census::RankTotals most = std::move(whole).finish().totals;
        for (std::size_t size = 0; size < text.size(); size += 1 + text.size() / 4000 * 12) {
            ImportedRank rank;
            const std::optional<census::Problem> problem = read_ghc_file("f", text.substr(0, size), rank);
            if (problem) {  // Too little is left to tell what it is.
                ASSERT_LT(size, text.find('\n')) << problem->message;
                continue;
            }
            const bool has_warned = !rank.warnings.empty();
            const census::RankTotals totals = std::move(rank).finish().totals;
            ASSERT_LE(totals.allocated_bytes, most.allocated_bytes * 1.002) << size;
            ASSERT_LE(totals.peak_bytes, most.peak_bytes) << size;
            ASSERT_TRUE(has_warned ||
                        (totals.allocated_bytes == most.allocated_bytes && totals.peak_bytes == most.peak_bytes))
                << size;
        }
    }
}

TEST(GhcFile, WithABitFlippedItIsReadOrRefusedAtItsPlace) {
    std::mt19937 random(1);
    for (const std::string& text : files_in("commands/profiles/ghc"))
        for (int trial = 0; trial < 40; ++trial)
            ASSERT_THAT(exercise_ghc_file(with_bit_flipped(text, random)), is_nothing_or_placed());
}

TEST(GhcFile, RefusesAStackThatIsTooDeep) {
    std::string text = "{\"profile\":";
    for (std::size_t depth = 0; depth < 2 * kDeepestStack; ++depth) text += R"({"id":1,"children":[)";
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
