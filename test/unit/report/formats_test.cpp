#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "../support/synthetic.hpp"
#include "census/profile/recorder.hpp"
#include "census/text/columns.hpp"
#include "report/formats/csv.hpp"
#include "report/formats/hp.hpp"
#include "report/formats/json.hpp"
#include "report/formats/prof.hpp"
#include "report/formats/summary.hpp"
#include "report/query/names.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::Breakdown;
using census::Rank;
using census::sample_job;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

// Each rank holds this many bytes under each name, as both a cost centre and a type.
census::JobProfile job_holding(const std::vector<std::map<std::string, std::uint64_t>>& holdings) {
    std::vector<census::RankProfile> ranks;
    for (const auto& of_rank : holdings) {
        census::Recorder recorder;
        std::vector<census::Reading> readings;
        for (const auto& [name, bytes] : of_rank) {
            const census::FrameId frame = recorder.add_frame({census::FrameKind::Code, "Main", name, "a.hs:1:1-2"});
            readings.push_back({{.stacks = {recorder.add_stack({census::kRootStack, frame})}}, bytes});
            readings.push_back({{.breakdown = Breakdown::Type, .name = name}, bytes});
        }
        recorder.add_census(1, readings);
        census::RankTotals totals;
        totals.rank = static_cast<Rank>(ranks.size());
        ranks.push_back(std::move(recorder).finish(totals));
    }
    return census::merge_ranks({"a", {"say \"hi\"\n", "\xff"}, {}, 0, 0}, ranks);
}

std::string live_csv(const census::JobProfile& job, Breakdown key) {
    return table_csv(*query(job, key, census::kLive));
}

TEST(Summary, SaysWhatHoldsTheMostOnWhichRankAndWhatRetainsIt) {
    EXPECT_EQ(summary(sample_job()), R"(mpicensus: sim ran on 4 ranks of 2 hosts for 250 ms

  1. The peak of rank 2 is 31.0 MB, 7.8 times the median; load (sim.hs:12) made 30.0 MB of it.
     That rank will run out of memory first. Divide the input or the keys more evenly.

  Failed       rank 3 with status 1
  Peak heap    31.0 MB on rank 2, after 200 ms; 43.0 MB over all ranks
  Made by      load (sim.hs:12): 30.0 MB on rank 2, 97% of its peak
  Retained by  newCache (sim.hs:7)
  Balance      rank 2 holds 7.8 times the median; the rest peak at 4.0 MB

  made by                 share   all ranks                most   retained by
  load (sim.hs:12)          91%     39.0 MB   30.0 MB on rank 2   newCache (sim.hs:7)
  == (my keys/Key.hs:3)      9%      4.0 MB    1.0 MB on rank 0   the main thread or a CAF

  Objects      91% list cells, 9% thunks
  Allocated    82.0 MB: 95% load, 5% ==
  Time         60% load, 20% ==, 20% GC
)");
}

TEST(Summary, NamesWhatFillsOneRankThoughAnotherCostCentreHasTheLargerSum) {
    std::vector<std::map<std::string, std::uint64_t>> holdings(16, {{"common", 100}});
    holdings[9]["rare"] = 900;
    EXPECT_THAT(summary(job_holding(holdings)),
                HasSubstr("Made by      rare (a.hs:1): 900 B on rank 9, 90% of its peak"));
}

TEST(Summary, SaysSoWhenThereWasNoCensus) { EXPECT_THAT(summary(job_holding({{}})), HasSubstr("no census was taken")); }

TEST(Csv, HasARowForEachCostCentreWithFormulasDefused) {
    EXPECT_EQ(live_csv(sample_job(), Breakdown::CostCentre),
              "name,sum,min,mean,max,max_rank,stddev,module,source\n"
              "load,39000000,3000000,9750000,30000000,2,11691343,Main,sim.hs:12:1-40\n"
              "'==,4000000,1000000,1000000,1000000,0,0,Key,my keys/Key.hs:3:3-20\n");
}

TEST(Csv, CountsARankThatLacksARowAsZeroAndQuotesNames) {
    EXPECT_THAT(live_csv(job_holding({{{"x", 8}}, {{"(,\")", 40}}}), Breakdown::Type),
                HasSubstr("\n\"(,\"\")\",40,0,20,40,1,20,"));
}

TEST(Csv, ByFunctionIsInclusive) {
    EXPECT_THAT(live_csv(sample_job(), Breakdown::Function), HasSubstr("\nmain,43000000,4000000,10750000,31000000,2,"));
}

TEST(Prof, SumsOverRanksAndLeavesOutTheRuntimesWorkUnlessAsked) {
    const std::string text = prof_report(sample_job(), ProfDetail::Counts);
    EXPECT_THAT(text, HasSubstr("total time  =        0.80 secs   (800 ticks @ 1000 us, 4 processors)"));
    EXPECT_THAT(
        text, ContainsRegex("\n   load +Main +sim.hs:12:1-40 +[0-9]+ +4000 +75.0 +95.1 +75.0 +95.1 +600 +78000000\n"));
    EXPECT_THAT(text, HasSubstr("my_keys/Key.hs:3:3-20"));
    EXPECT_THAT(text, Not(HasSubstr("GC")));
    EXPECT_THAT(prof_report(sample_job(), ProfDetail::Everything),
                ContainsRegex("\n GC +GC +<built-in> +[0-9]+ +0 +20.0"));
}

TEST(Hp, HasGhcsLabelsAndAnEmptySampleAtEachEnd) {
    const std::string text = hp_report(sample_job(), Breakdown::Stack, kDefaultLabelWidth);
    EXPECT_THAT(text, HasSubstr("VALUE_UNIT \"bytes\"\nBEGIN_SAMPLE 0.000000\nEND_SAMPLE 0.000000\n"));
    EXPECT_THAT(text, ContainsRegex("\n\\([0-9]+\\)load/main/Main.CAF\t39000000\nEND_SAMPLE 0.200000\n"));
    EXPECT_THAT(text, testing::EndsWith("BEGIN_SAMPLE 0.250000\nEND_SAMPLE 0.250000\n"));
    EXPECT_THAT(hp_report(sample_job(), Breakdown::Stack, 12), HasSubstr(")load/mai...\t"));
    EXPECT_THAT(hp_report(sample_job(), Breakdown::Retainer, kDefaultLabelWidth), HasSubstr(")newCache\t39000000\n"));
    EXPECT_THAT(retainer_legend(sample_job()), HasSubstr(" = {<Main.newCache,Main.main,Main.CAF>}\n"));
}

TEST(Hp, KeepsNamesThatItsReadersWouldMistakeToOneWord) {
    const std::string text = hp_report(job_holding({{{"MARK", 8}, {"a b", 16}, {"1st", 24}}}), Breakdown::Type, 25);
    for (const char* part : {"\n(MARK)\t8\n", "\na_b\t16\n", "\n(1st)\t24\n", "JOB \"a +RTS -hy -RTS say \"\"hi\"\" "})
        EXPECT_THAT(text, HasSubstr(part));
}

TEST(Json, EscapesArgumentsAndMendsBytesThatAreNotText) {
    EXPECT_THAT(json_report(job_holding({{}})), HasSubstr(R"("arguments": ["a","say \"hi\"\n","�"])"));
}

TEST(Names, FindsTheLineInEitherFormOfSpan) {
    EXPECT_EQ(frame_line({census::FrameKind::Code, "", "", "a:b.hs:8:1-12"}), "a:b.hs:8");
    EXPECT_EQ(frame_line({census::FrameKind::Code, "", "", "f.hs:(3,1)-(4,9)"}), "f.hs:3");
    EXPECT_EQ(frame_line({census::FrameKind::Caf, "", "", "<entire-module>"}), "");
}

TEST(Names, TellsAUsersConstructorFromAKindOfClosure) {
    EXPECT_EQ(plain_name("FUN_1_0"), "functions");
    EXPECT_EQ(plain_name("Main.FUNNY"), "FUNNY");
    EXPECT_EQ(plain_name("Data.Vec.:."), ":.");
}

TEST(Units, RoundsIntoTheNextUnitAndJoinsRunsOfRanks) {
    EXPECT_EQ(size_text(999), "999 B");
    EXPECT_EQ(size_text(999'960), "1.0 MB");
    EXPECT_EQ(size_text(UINT64_MAX), "18.4 EB");
    EXPECT_EQ(ranks_text({Rank{2}}), "rank 2");
    EXPECT_EQ(ranks_text({Rank{0}, Rank{1}, Rank{3}}), "ranks 0-1,3");
}

TEST(Columns, CutsBetweenCharacters) { EXPECT_EQ(census::shortened("αβγδεζη", 6), "αβγ..."); }

}  // namespace
}  // namespace mc::report
