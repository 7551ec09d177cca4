#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "../support/synthetic.hpp"
#include "census/backtrace/backtraces.hpp"
#include "census/backtrace/incident_text.hpp"
#include "census/store/census_file.hpp"
#include "supervisor/fold.hpp"

namespace mc::supervisor {
namespace {

using testing::HasSubstr;

// A function for each letter, outermost first.
census::Backtrace stack_spelled(const std::string& letters) {
    std::vector<census::Frame> frames;
    for (auto letter = letters.rbegin(); letter != letters.rend(); ++letter)
        frames.push_back({census::FrameKind::Code, "", std::string(1, *letter), ""});
    return census::backtrace_of(frames);
}

// A stack that ends in `!` is one that failed.
census::Incident incident_among(const std::vector<std::string>& stacks) {
    std::vector<RankReport> reports;
    for (const std::string& letters : stacks) {
        RankReport& report = reports.emplace_back();
        report.rank = static_cast<Rank>(reports.size() - 1);
        report.host = "node";
        const auto status = std::uint32_t{static_cast<unsigned char>(letters.front())};
        if (letters.ends_with('!')) {
            report.failure = {"gave up at depth " + std::to_string(letters.size()), status, stack_spelled(letters)};
        } else {
            report.sample.threads = {{stack_spelled(letters)}};
        }
    }
    return fold_reports({}, reports, nullptr);
}

TEST(IncidentText, GivesTheFailureAndThenATreeOfTheOthers) {
    EXPECT_EQ(census::incident_text(incident_among({"msw", "msw", "mf!", "msc", "ms"})),
              R"(mpicensus: rank 2 failed on node:
gave up at depth 3
Backtrace, innermost call first:
  !
  f
  m

Where the rest of the job was, outermost call first:
  ranks 0-1,3-4:
    m
    s
    ranks 0-1:
      w
    rank 3:
      c
)");
}

TEST(IncidentText, FoldsRanksAtDifferentDepthsOfOneRecursion) {
    EXPECT_THAT(census::incident_text(incident_among({"mababababw", "mababababababw"})),
                HasSubstr("ranks 0-1:\n    m\n    a  [4 to 6 times, with the line below]\n    b\n    w\n"));
}

TEST(IncidentText, ShowsOneTraceForRanksThatFailInOnePlaceAndKeepsTheirCauses) {
    const std::string text = census::incident_text(incident_among({"mrrrrrr!", "mrrrrrrrr!", "mrrrrrr!"}));
    EXPECT_THAT(text,
                HasSubstr("ranks 0-2 failed on node:\ngave up at depth 8\n  or, on rank 1: gave up at depth 10\n"));
    EXPECT_THAT(text, HasSubstr("  r  [6 times]\n"));
}

TEST(IncidentText, IsBoundedWhenBriefHoweverTheRanksDiffer) {
    std::vector<std::string> stacks(2000);
    for (std::size_t rank = 0; rank < stacks.size(); ++rank)
        stacks[rank] = std::to_string(rank) + (rank % 2 == 0 ? "!" : "");
    const census::Incident incident = incident_among(stacks);
    const std::string brief = census::incident_text(incident, /*is_brief=*/true);
    EXPECT_LT(std::count(brief.begin(), brief.end(), '\n'), 200);
    EXPECT_THAT(brief, HasSubstr("more lines, which mpicensus report shows"));
    EXPECT_THAT(census::incident_text(incident), HasSubstr("rank 1998 failed on node"));
}

TEST(IncidentText, SurvivesDepthsThatNoFoldWouldGive) {
    census::Incident incident = incident_among({"abc", "abd"});
    incident.tree[0].depth = 7;
    incident.tree[2].depth = UINT32_MAX;
    EXPECT_THAT(census::incident_text(incident), HasSubstr("d\n"));
}

TEST(Incident, HasTheStatusOfItsLowestFailingRank) { EXPECT_EQ(incident_among({"a", "c!", "b!"}).exit_status, 'c'); }

TEST(Incident, HasStatusZeroOnlyIfEveryRankEndedByItselfWithZero) {
    std::vector<RankReport> reports(3);
    reports[0].failure = {"left without MPI_Finalize", 0};
    reports[1].has_ended_well = true;
    EXPECT_EQ(fold_reports({}, reports, nullptr).exit_status, 1U);
    reports[2].has_ended_well = true;
    EXPECT_EQ(fold_reports({}, reports, nullptr).exit_status, 0U);
    reports[2].failure = {"crashed", 139};
    EXPECT_EQ(fold_reports({}, reports, nullptr).exit_status, 139U);
}

TEST(Incident, ComesBackFromAProfileAsItWentIn) {
    census::JobProfile job = census::sample_job();
    job.incident = incident_among({"mababababw", "mrrrrrr!", "mrrrrrrrr!", "m"});
    job.partial_ranks = {Rank{0}, Rank{2}};
    census::Result<census::JobProfile> read = census::decode_profile(census::encode_profile(job));
    ASSERT_TRUE(read);
    EXPECT_TRUE(*read == job);
}

}  // namespace
}  // namespace mc::supervisor
