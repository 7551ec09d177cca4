#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "../support/synthetic.hpp"
#include "census/incident/backtraces.hpp"
#include "census/incident/fold.hpp"
#include "census/incident/incident_text.hpp"
#include "census/store/census_file.hpp"

namespace mc::census {
namespace {

using testing::HasSubstr;

// A function for each letter, outermost first.
Backtrace stack_spelled(const std::string& letters) {
    std::vector<Frame> frames;
    for (auto letter = letters.rbegin(); letter != letters.rend(); ++letter)
        frames.push_back({FrameKind::Code, "", std::string(1, *letter), ""});
    return backtrace_of(frames);
}

// A stack that ends in `!` is one that failed.
Incident incident_among(const std::vector<std::string>& stacks) {
    std::vector<Testimony> testimonies;
    for (const std::string& letters : stacks) {
        Testimony& testimony = testimonies.emplace_back();
        testimony.rank = static_cast<Rank>(testimonies.size() - 1);
        testimony.host = "node";
        const auto status = std::uint32_t{static_cast<unsigned char>(letters.front())};
        if (letters.ends_with('!')) {
            testimony.failure = {"gave up at depth " + std::to_string(letters.size()), status, stack_spelled(letters)};
        } else {
            testimony.sighting.threads = {{stack_spelled(letters)}};
        }
    }
    return fold_testimonies({}, testimonies, nullptr);
}

TEST(IncidentText, GivesTheFailureAndThenATreeOfTheOthers) {
    EXPECT_EQ(incident_text(incident_among({"msw", "msw", "mf!", "msc", "ms"})), R"(mpicensus: rank 2 failed on node:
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
    EXPECT_THAT(incident_text(incident_among({"mababababw", "mababababababw"})),
                HasSubstr("ranks 0-1:\n    m\n    a  [4 to 6 times, with the line below]\n    b\n    w\n"));
}

TEST(IncidentText, ShowsOneTraceForRanksThatFailInOnePlaceAndKeepsTheirWords) {
    const std::string text = incident_text(incident_among({"mrrrrrr!", "mrrrrrrrr!", "mrrrrrr!"}));
    EXPECT_THAT(text,
                HasSubstr("ranks 0-2 failed on node:\ngave up at depth 8\n  or, on rank 1: gave up at depth 10\n"));
    EXPECT_THAT(text, HasSubstr("  r  [6 times]\n"));
}

TEST(IncidentText, IsBoundedWhenBriefHoweverTheRanksDiffer) {
    std::vector<std::string> stacks(2000);
    for (std::size_t rank = 0; rank < stacks.size(); ++rank)
        stacks[rank] = std::to_string(rank) + (rank % 2 == 0 ? "!" : "");
    const Incident incident = incident_among(stacks);
    const std::string brief = incident_text(incident, /*is_brief=*/true);
    EXPECT_LT(std::count(brief.begin(), brief.end(), '\n'), 200);
    EXPECT_THAT(brief, HasSubstr("more lines, which mpicensus report shows"));
    EXPECT_THAT(incident_text(incident), HasSubstr("rank 1998 failed on node"));
}

TEST(IncidentText, SurvivesDepthsThatNoFoldWouldGive) {
    Incident incident = incident_among({"abc", "abd"});
    incident.tree[0].depth = 7;
    incident.tree[2].depth = UINT32_MAX;
    EXPECT_THAT(incident_text(incident), HasSubstr("d\n"));
}

TEST(Incident, HasTheStatusOfItsLowestFailingRank) { EXPECT_EQ(incident_among({"a", "c!", "b!"}).exit_status, 'c'); }

TEST(Incident, HasStatusZeroOnlyIfEveryRankEndedByItselfWithZero) {
    std::vector<Testimony> testimonies(3);
    testimonies[0].failure = {"left without MPI_Finalize", 0};
    testimonies[1].has_ended_well = true;
    EXPECT_EQ(fold_testimonies({}, testimonies, nullptr).exit_status, 1U);
    testimonies[2].has_ended_well = true;
    EXPECT_EQ(fold_testimonies({}, testimonies, nullptr).exit_status, 0U);
    testimonies[2].failure = {"crashed", 139};
    EXPECT_EQ(fold_testimonies({}, testimonies, nullptr).exit_status, 139U);
}

TEST(Incident, ComesBackFromAProfileAsItWentIn) {
    JobProfile job = sample_job();
    job.incident = incident_among({"mababababw", "mrrrrrr!", "mrrrrrrrr!", "m"});
    job.partial_ranks = {Rank{0}, Rank{2}};
    Result<JobProfile> read = decode_profile(encode_profile(job));
    ASSERT_TRUE(read);
    EXPECT_TRUE(*read == job);
}

}  // namespace
}  // namespace mc::census
