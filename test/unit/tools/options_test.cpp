#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tools/report/report_options.hpp"
#include "tools/run/run_options.hpp"

namespace mc::tools {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<std::string>;

TEST(RunOptions, GivesTheProgramAllThatFollowsItsFileButTheRuntimesFlags) {
    auto options =
        parse_run_options({"-O0", "-ia:b", "-XGADTs", "src/Sim.lhs", "-o", "+RTS", "-A1m", "-RTS", "x", "+RTS", "-p"});
    ASSERT_TRUE(options) << options.problem().message;
    EXPECT_FALSE(options->compile.optimise);
    EXPECT_TRUE(options->compile.extensions.has(compiler::Extension::GADTs));
    EXPECT_THAT(options->compile.search_directories, ElementsAre("a", "b"));
    EXPECT_THAT(options->arguments, ElementsAre("-o", "x"));
    EXPECT_EQ(options->profile_path, "Sim.census");
    EXPECT_EQ(options->rts.runtime.nursery_bytes, 1U << 20);
    EXPECT_EQ(options->rts.prof, report::ProfDetail::Shares);
}

TEST(RunOptions, PassesEverythingOnAfterTheEndMark) {
    auto options = parse_run_options({"--census-every=2k", "-o", "p", "M.hs", "--RTS", "+RTS", "-p"});
    ASSERT_TRUE(options) << options.problem().message;
    EXPECT_THAT(options->arguments, ElementsAre("+RTS", "-p"));
    EXPECT_EQ(options->rts.runtime.census_every_bytes, 2048U);
    EXPECT_EQ(options->profile_path, "p");
}

TEST(RunOptions, KeepsHeapProfilesInOrderWithoutRepeats) {
    auto flags = parse_rts_flags({"-hr", "-h", "-hc", "-i0.02"});
    EXPECT_THAT(flags->heap_profiles, ElementsAre(census::Breakdown::Retainer, census::Breakdown::Stack));
    EXPECT_EQ(flags->runtime.census_interval_nanoseconds, 20'000'000U);
}

TEST(RunOptions, NamesWhatIsWrong) {
    const std::vector<std::pair<Words, std::string>> cases{
        {{}, "needs a source file"},
        {{"-o"}, "-o needs a value"},
        {{"--fast", "M.hs"}, "--fast is not an option"},
        {{"-hc", "M.hs"}, "-hc goes between +RTS and -RTS"},
        {{"-XNoSuchThing", "M.hs"}, "-XNoSuchThing is not a supported"},
        {{"--census-every", "0", "M.hs"}, "needs a size"},
        {{"--no-census", "M.hs", "+RTS", "-hc"}, "--no-census cannot go with"},
        {{"M.hs", "+RTS", "-A1"}, "4k or more"},
        {{"M.hs", "+RTS", "-M1x"}, "-M1x needs a size"},
        {{"M.hs", "+RTS", "-K"}, "-K needs a size"},
        {{"M.hs", "+RTS", "-inan"}, "needs a time"},
        {{"M.hs", "+RTS", "-R0"}, "1 or more"},
        {{"M.hs", "+RTS", "-N4"}, "mpiexec -n"},
        {{"M.hs", "+RTS", "-p", "input"}, "end the flags with -RTS"},
    };
    for (const auto& [words, cause] : cases) EXPECT_THAT(parse_run_options(words).problem().message, HasSubstr(cause));
}

TEST(ReportOptions, NamesWhatIsWrong) {
    const std::vector<std::pair<Words, std::string>> cases{
        {{}, "PROFILE"},
        {{"p", "--format", "xml"}, "the formats are text, html, csv"},
        {{"p", "--by", "colour"}, "the keys are stack, cost-centre"},
        {{"p", "--format", "hp", "--by", "rank"}, "no bands by rank"},
        {{"p", "--format", "prof", "--by", "type"}, "--by applies only"},
        {{"p", "--rank", "two"}, "not 'two'"},
    };
    for (const auto& [words, cause] : cases)
        EXPECT_THAT(parse_report_options(words).problem().message, HasSubstr(cause));
}

}  // namespace
}  // namespace mc::tools
