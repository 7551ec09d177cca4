#include "supervisor/report_collection.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "simulation.hpp"

namespace mc::supervisor {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class AReportCollection : public testing::Test {
protected:
    ReportCollection start(bool is_leader, const ReportRequest& request = failure_request(7)) {
        return {context_, time_, storage_, storage_.mailbox().submit(request), is_leader};
    }

    int time_to_finish(ReportCollection& collection) {
        return time_.until([&] { return collection.advance(); });
    }

    SimulatedTime time_;
    JobContext context_ = simulated_context(time_, 0, 3);
    SimulatedStorage storage_{std::make_shared<SimulatedFolder>()};
};

TEST_F(AReportCollection, ReportsAtOnceWhenEveryRankHasAnswered) {
    ReportCollection leader = start(/*is_leader=*/true);
    for (const std::uint32_t rank : {2, 0}) leader.take(report_of(rank, 7));
    EXPECT_FALSE(leader.advance());
    leader.take(report_of(1, 7));
    EXPECT_EQ(leader.advance(), 139U);
    EXPECT_THAT(storage_.reported_states, ElementsAre(ElementsAre("answered", "answered", "answered")));
    EXPECT_THAT(storage_.folder->files, IsEmpty());
}

TEST_F(AReportCollection, WaitsForASilentRankUntilTheGracePeriodAndTheTimeoutHavePassed) {
    ReportCollection leader = start(/*is_leader=*/true, failure_request(7, 1, /*grace_ms=*/3000));
    for (const std::uint32_t rank : {0, 2}) leader.take(report_of(rank, 7));
    EXPECT_EQ(time_to_finish(leader), 9000);
    EXPECT_THAT(storage_.reported_states, ElementsAre(ElementsAre("answered", "not heard from", "answered")));
}

TEST_F(AReportCollection, IgnoresAnswersToAnotherRequestAndRanksOutsideTheJob) {
    ReportCollection leader = start(/*is_leader=*/true);
    for (const RankReport& report : {report_of(0, 7), report_of(1, 7), report_of(2, 6), report_of(3, 7)})
        leader.take(report);
    EXPECT_EQ(time_to_finish(leader), 6000);
    EXPECT_THAT(storage_.reported_states, ElementsAre(ElementsAre("answered", "answered", "not heard from")));
}

TEST_F(AReportCollection, DoesNotWaitForARankThatHasExitedNorCountOneTwice) {
    ReportCollection leader = start(/*is_leader=*/true);
    for (const std::uint32_t rank : {0, 1}) leader.take(report_of(rank, 7));
    storage_.mailbox().post_departure(Rank{1});
    EXPECT_FALSE(leader.advance());
    storage_.mailbox().post_departure(Rank{2});
    EXPECT_EQ(time_to_finish(leader), 50);
    EXPECT_THAT(storage_.reported_states, ElementsAre(ElementsAre("answered", "answered", "had finished")));
}

TEST_F(AReportCollection, WaitsOneSecondOnceTheRanksHaveWrittenTheProfile) {
    ReportCollection leader = start(/*is_leader=*/true);
    RankReport report = report_of(0, 7);
    report.is_profile_written = true;
    leader.take(report);
    EXPECT_EQ(time_to_finish(leader), 1000);
}

TEST_F(AReportCollection, ListsRanksUpToTheHighestKnownWhenTheSizeIsUnknown) {
    context_.job_size = mpl::LaunchPosition::kUnknownSize;
    ReportCollection leader = start(/*is_leader=*/true);
    leader.take(report_of(1, 7));
    EXPECT_EQ(time_to_finish(leader), 6000);
    EXPECT_THAT(storage_.reported_states, ElementsAre(ElementsAre("not heard from", "answered")));
}

TEST_F(AReportCollection, LetsOtherHostsEndOnlyTwoSecondsAfterTheReportIsOut) {
    ReportCollection leader = start(/*is_leader=*/true);
    ReportCollection follower = start(/*is_leader=*/false);
    leader.take(report_of(0, 7));
    for (const std::uint32_t rank : {1, 2}) follower.take(report_of(rank, 7));
    storage_.is_reporter_busy = true;
    EXPECT_EQ(time_.until([&] { return follower.advance() || leader.advance(); }, milliseconds(10'000)),
              SimulatedTime::kNever);
    EXPECT_THAT(storage_.reported_states, ElementsAre(ElementsAre("answered", "answered", "answered")));

    storage_.is_reporter_busy = false;
    time_.pass(milliseconds(50));
    EXPECT_EQ(leader.advance(), 139U);
    EXPECT_EQ(time_to_finish(follower), 2000);
    EXPECT_THAT(storage_.folder->files, IsEmpty());
}

TEST_F(AReportCollection, GivesUpOnALeaderThatHasGoneAndClearsTheMailbox) {
    ReportCollection follower = start(/*is_leader=*/false);
    follower.take(report_of(1, 7));
    EXPECT_EQ(time_to_finish(follower), 26'100);  // 6 s for reports and 20.06 s for the reporter, at the next poll.
    EXPECT_THAT(storage_.reported_states, IsEmpty());
    EXPECT_THAT(storage_.folder->files, IsEmpty());
}

}  // namespace
}  // namespace mc::supervisor
