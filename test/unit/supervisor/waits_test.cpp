#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "message_model.hpp"
#include "supervisor/waits/explanation.hpp"

namespace mc::supervisor::model {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Lines = std::vector<std::string>;

Lines explained(const std::vector<census::RankWaits>& ranks, bool is_hang,
                const std::map<std::size_t, RankView::State>& states = {}) {
    std::vector<RankView> views;
    for (const census::RankWaits& waits : ranks) {
        const auto state = states.contains(views.size()) ? states.at(views.size()) : RankView::State::Running;
        views.push_back({state, state == RankView::State::Finished ? nullptr : &waits, "work (w.c:1)"});
    }
    return explain_waits(views, is_hang);
}

std::vector<census::RankWaits> waits_in(const Job& job) {
    std::vector<census::RankWaits> ranks;
    for (std::uint32_t rank = 0; rank < job.size(); ++rank) ranks.push_back(job.waits_of(rank));
    return ranks;
}

std::vector<census::RankWaits> waits_at_end(Program program) {
    std::mt19937 random(0);
    Job job(std::move(program));
    job.run(random, [] {});
    return waits_in(job);
}

Lines hang_of(Program program) { return explained(waits_at_end(std::move(program)), true); }

Program each_of(std::uint32_t size, auto&& steps_of) {
    Program program;
    for (std::uint32_t rank = 0; rank < size; ++rank) program.push_back(steps_of(rank));
    return program;
}

const Step kBarrier{{collective("MPI_Barrier")}};
const Step kEndlessWork{{}, true, true};

TEST(Waits, StartWithAMessageThatNearlyMatches) {
    const auto halo = [](std::uint32_t rank) {
        return std::vector<Step>{
            {{receive(Rank{(rank + 1) % 4}, 7, 2), send(Rank{(rank + 3) % 4}, rank == 2 ? 8 : 7, 2)}}, kBarrier};
    };
    EXPECT_THAT(hang_of(each_of(4, halo)),
                ElementsAre("rank 2 sent rank 1 a message with tag 8 on c2, which no receive matches",
                            "rank 1 waits in MPI_Waitall for a message from rank 2 with tag 7 on c2",
                            "ranks 0,2-3 wait in MPI_Barrier on c1 for rank 1"));
}

TEST(Waits, StartWithAMessageFromAnotherSourceOrToAnotherRank) {
    EXPECT_EQ(hang_of({{{{receive(Rank{2}, 5)}}}, {{{send(Rank{0}, 5)}}}, {}}).at(0),
              "rank 1 sent rank 0 a message with tag 5 on c1, which no receive matches");
    EXPECT_EQ(hang_of({{{{receive(Rank{1}, 5)}}}, {{{send(Rank{2}, 5)}}}, {}}).at(0),
              "rank 1 sent rank 2 a message with tag 5 on c1, which no receive matches");
}

TEST(Waits, StartWithTheRankThatSkippedACollective) {
    const auto skip = [](std::uint32_t rank) {
        return std::vector{rank == 2 ? Step{{receive(Rank{0}, 9)}} : kBarrier};
    };
    EXPECT_THAT(hang_of(each_of(4, skip)),
                ElementsAre("rank 2 has not called MPI_Barrier on c1, which ranks 0-1,3 have",
                            "ranks 0,2 wait for each other in a cycle: a deadlock",
                            "ranks 0-1,3 wait in MPI_Barrier on c1 for rank 2",
                            "rank 2 waits in MPI_Waitall for a message from rank 0 with tag 9 on c1"));
}

TEST(Waits, StartWithCollectivesWhoseRootsDiffer) {
    std::vector<census::RankWaits> ranks = waits_at_end({{kBarrier}, {kBarrier}, {kBarrier}, {kEndlessWork}});
    for (const std::uint32_t rank : {0, 1, 2})
        ranks[rank].waits = {
            {"MPI_Bcast", true, false, {{OperationKind::Collective, "MPI_Bcast", 1, Rank{rank / 2}, {}, 1}}}};
    EXPECT_EQ(
        explained(ranks, true).at(0),
        "rank 2 called MPI_Bcast with rank 1 as the root on c1 where ranks 0-1 called MPI_Bcast with rank 0 as the "
        "root: the collectives do not match");
}

TEST(Waits, BlameTheRankThatComputesAndNotAMessageThatIsOnlyEarly) {
    const Program gather{{{{receive(Rank{1}, 5)}}, {{receive(Rank{2}, 5)}}}, {kEndlessWork}, {{{send(Rank{0}, 5)}}}};
    EXPECT_THAT(explained(waits_at_end(gather), false),
                ElementsAre("rank 1 is still computing, in work (w.c:1)",
                            "rank 0 waits in MPI_Waitall for a message from rank 1 with tag 5 on c1",
                            "rank 2 waits in MPI_Finalize"));
}

TEST(Waits, StartWithARankThatHasLeft) {
    const std::vector<census::RankWaits> ranks = waits_at_end({{kBarrier}, {}});
    EXPECT_EQ(explained(ranks, true).at(0), "rank 1 is in MPI_Finalize, but is still waited for");
    EXPECT_EQ(explained(ranks, true, {{1, RankView::State::Finished}}).at(0),
              "rank 1 has finished, but is still waited for");
    EXPECT_THAT(
        explained(ranks, false, {{1, RankView::State::Failed}}),
        ElementsAre("rank 1 has failed, but is still waited for", "rank 0 waits in MPI_Barrier on c1 for rank 1"));
}

TEST(Waits, ForAnyDifferFromThoseForAll) {
    Program program{{{{receive(Rank{1}, 1), receive(Rank{2}, 1)}}}, {{{receive(Rank{0}, 1)}}}, {kEndlessWork}};
    EXPECT_THAT(explained(waits_at_end(program), false), Contains("ranks 0-1 wait for each other in a cycle"));
    program[0][0].needs_all = false;
    const Lines lines = explained(waits_at_end(program), false);
    EXPECT_THAT(lines, Each(Not(HasSubstr("cycle"))));
    EXPECT_THAT(lines, Contains(HasSubstr("from rank 1 with tag 1 on c1, or for a message from rank 2")));
}

TEST(Waits, ClaimNoCycleInAJobThatMovesIfCountsAreLacking) {
    std::vector<census::RankWaits> ranks = waits_at_end({{{{receive(Rank{1}, 1)}}}, {{{receive(Rank{0}, 1)}}}});
    ranks[0].has_all_messages = false;
    EXPECT_THAT(explained(ranks, false), Each(Not(HasSubstr("cycle"))));
    EXPECT_THAT(explained(ranks, true).at(0), HasSubstr("cycle"));
}

TEST(Waits, ShowANameAsText) {
    std::vector<census::RankWaits> ranks = waits_at_end({{kBarrier}, {}});
    ranks[0].communicators[0].name = "a\x1b[2J\n{}\xff\xc2\x9b\xc3\xa9";
    EXPECT_THAT(explained(ranks, true), Contains(HasSubstr(" on a\\x1b[2J\\x0a{}\\xff\\u009b\xc3\xa9 for")));
}

std::vector<census::RankWaits> receivers(std::uint32_t size, auto&& receive_of) {
    std::vector<census::RankWaits> ranks;
    for (std::uint32_t rank = 0; rank < size; ++rank)
        ranks.push_back({{{"MPI_Recv", true, false, {receive_of(rank)}}}, {}, {}, true, {{1, "ring", {}, 0, ""}}});
    return ranks;
}

TEST(Waits, OfALargeJobAreAFewShortLines) {
    constexpr std::uint32_t kSize = 10'000;
    EXPECT_THAT(
        explained(receivers(kSize, [](std::uint32_t rank) { return receive(Rank{(rank + 1) % kSize}, 7); }), true),
        ElementsAre("ranks 0-9999 wait for each other in a cycle: a deadlock",
                    "ranks 0-9999 each wait in MPI_Recv for a message from the next rank with tag 7 on ring"));
    EXPECT_THAT(explained(receivers(kSize, [](std::uint32_t) { return receive(std::nullopt, std::nullopt); }), true),
                Contains("ranks 0-9999 wait in MPI_Recv for a message from any rank with any tag on ring"));
    const Lines pairs = explained(receivers(1000, [](std::uint32_t rank) { return receive(Rank{rank ^ 1}, 7); }), true);
    EXPECT_THAT(pairs, ElementsAre(HasSubstr("in 500 cycles"), HasSubstr(",... (500 in all) each wait"), testing::_));
    EXPECT_THAT(
        explained(receivers(1000, [](std::uint32_t rank) { return receive(Rank{rank * rank % 997}, rank); }), true),
        testing::AllOf(testing::SizeIs(testing::Le(8)), Each(testing::SizeIs(testing::Le(160)))));
}

// From a line's "ranks 0-1,3".
std::set<std::uint32_t> subjects_of(const std::string& line) {
    std::istringstream text(line.substr(line.find(' ')));
    std::set<std::uint32_t> ranks;
    for (std::uint32_t first = 0, last = 0; text >> first;) {
        last = first;
        if (text.peek() == '-') text.ignore() >> last;
        while (first <= last) ranks.insert(first++);
        if (text.get() != ',') break;
    }
    return ranks;
}

std::string text_about(const Lines& lines, std::uint32_t rank, const std::string& part) {
    std::string text;
    for (const std::string& line : lines)
        if (line.find(part) != std::string::npos && subjects_of(line).contains(rank)) text += line + "\n";
    return text;
}

bool awaits_itself(const Job& job, std::uint32_t rank) {
    std::set<std::uint32_t> reached = job.awaited_by(rank);
    for (std::uint32_t round = 0; round < job.size(); ++round)
        for (const std::uint32_t other : std::set(reached)) reached.merge(job.awaited_by(other));
    return reached.contains(rank);
}

void expect_true_of(const Job& job, const Lines& lines) {
    for (std::uint32_t rank = 0; rank < job.size(); ++rank) {
        EXPECT_EQ(job.is_waiting(rank) || job.is_finalising(rank),
                  !(text_about(lines, rank, "wait in") + text_about(lines, rank, "waits in")).empty());
        EXPECT_TRUE(text_about(lines, rank, "cycle").empty() || awaits_itself(job, rank));
        EXPECT_TRUE(text_about(lines, rank, "in MPI_Finalize, but").empty() || job.is_finalising(rank));
    }
    Lines unmatched;
    for (const Job::Request* const sent : job.unmatched(OperationKind::Send))
        unmatched.push_back(fmt::format("^rank {} sent rank {} .* tag {} on c{},", number_of(sent->rank),
                                        number_of(sent->operation.peer.value_or(Rank{})),
                                        sent->operation.tag.value_or(0), sent->operation.communicator));
    for (const std::string& line : lines) {
        if (!line.starts_with("rank ") || line.find(" sent ") == std::string::npos) continue;
        EXPECT_TRUE(
            std::ranges::any_of(unmatched, [&](const std::string& one) { return Value(line, ContainsRegex(one)); }));
    }
    for (const Job::Request* const wanted : job.unmatched(OperationKind::Receive)) {
        const Operation& own = wanted->operation;
        const std::string text = text_about(lines, number_of(wanted->rank), " in MPI_Wait");
        if (text.find("other operation") != std::string::npos) continue;
        EXPECT_THAT(text, HasSubstr(fmt::format("a message from {} with tag {} on c{}",
                                                own.peer ? fmt::format("rank {}", number_of(*own.peer)) : "any rank",
                                                own.tag.value_or(0), own.communicator)));
    }
}

// The ranks are read one by one while the job moves, as they are for SIGUSR1.
TEST(GeneratedPatterns, ThatAreSoundAreNeverGivenACause) {
    const auto claims_nothing = Each(Not(ContainsRegex("cycle|itself|match|still waited|not called")));
    for (std::uint32_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
        std::mt19937 random(seed);
        Job job(sound_program(random, 2 + seed % 5));
        std::vector<census::RankWaits> read = waits_in(job);
        job.run(random, [&] {
            const std::uint32_t rank = random() % job.size();
            read[rank] = job.waits_of(rank);
            for (const Lines& lines : {explained(waits_in(job), false), explained(read, false)})
                EXPECT_THAT(lines, claims_nothing) << seed;
        });
        for (std::uint32_t rank = 0; rank < job.size(); ++rank) EXPECT_TRUE(job.is_finalising(rank)) << seed;
    }
}

TEST(GeneratedPatterns, ThatHangAreExplainedTrulyAndStartWithTheFault) {
    std::map<Fault, int> hangs;
    for (std::uint32_t seed = 0; seed < 6000 && !HasFailure(); ++seed) {
        std::mt19937 random(seed);
        const std::uint32_t size = 2 + seed % 5;
        const auto fault = static_cast<Fault>(seed % 6);
        const std::uint32_t culprit = random() % size;
        Program program = sound_program(random, size);
        if (!add_fault(program[culprit], fault, random)) continue;
        Job job(std::move(program));
        job.run(random, [] {});
        std::vector<std::uint32_t> ranks(size);
        std::iota(ranks.begin(), ranks.end(), 0);
        if (std::ranges::none_of(ranks, [&](std::uint32_t rank) { return job.is_waiting(rank); })) continue;
        ++hangs[fault];

        const Lines lines = explained(waits_in(job), fault != Fault::EndlessWork);
        SCOPED_TRACE(fmt::format("seed {}, rank {}:\n{}", seed, culprit, fmt::join(lines, "\n")));
        expect_true_of(job, lines);
        const std::map<Fault, std::string> causes{
            {Fault::Tag, fmt::format("^rank {} sent .* tag {} ", culprit, kWrongTag)},
            {Fault::Communicator, fmt::format("^rank {} sent .* on c{},", culprit, kWrongCommunicator)},
            {Fault::OtherCollective, fmt::format("rank {} called MPI_Alltoall", culprit)},
            {Fault::EndlessWork, fmt::format("^rank {} is still computing", culprit)}};
        // Counts do not say in which order messages were sent, so any that nearly match may stand together.
        const auto is_of_message = [](const std::string& line) { return line.ends_with("no receive matches"); };
        const Lines leading(lines.begin(), std::max(lines.begin() + 1, std::ranges::find_if_not(lines, is_of_message)));
        EXPECT_THAT(leading, Contains(ContainsRegex(causes.contains(fault) ? causes.at(fault)
                                                                           : "cycle|match|still waited|not called")));
    }
    EXPECT_THAT(hangs, testing::AllOf(testing::SizeIs(6), Each(testing::Pair(testing::_, testing::Gt(100)))));
}

}  // namespace
}  // namespace mc::supervisor::model
