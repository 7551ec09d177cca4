#include "supervisor/stack_request.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "simulation.hpp"

namespace mc::supervisor {
namespace {

struct SimulatedRank final : RankControl {
    int questions = 0;
    bool is_answer_owed = false;
    bool has_stale_answer = true;
    bool is_in_program = true;
    bool has_had_sigterm = false;
    bool can_dump_core = false;
    bool is_dumping_core = false;
    bool is_gone = false;
    bool is_stopped = false;

    void ask() override {
        ++questions;
        is_answer_owed = true;
    }
    bool owes_answer() const override { return is_answer_owed; }
    void forget_answers() override { has_stale_answer = false; }
    bool is_running() const override { return is_in_program; }
    bool is_terminated() const override { return has_had_sigterm; }
    bool has_exited() const override { return is_gone; }
    bool start_core_dump() override { return is_dumping_core = can_dump_core; }
    void stop() override { is_stopped = true; }
};

class AStackRequest : public testing::Test {
protected:
    int time_to_finish(StackRequest& request) {
        return time_.until([&] { return request.advance(); });
    }

    SimulatedTime time_;
    SimulatedRank rank_;
};

TEST_F(AStackRequest, StopsTheRankAsSoonAsItHasAnswered) {
    StackRequest request(time_, rank_, failure_request(1));
    EXPECT_FALSE(rank_.has_stale_answer);
    EXPECT_FALSE(request.advance());
    EXPECT_FALSE(rank_.is_stopped);
    rank_.is_answer_owed = false;
    EXPECT_TRUE(request.advance());
    EXPECT_TRUE(rank_.is_stopped);
    EXPECT_EQ(rank_.questions, 1);
}

TEST_F(AStackRequest, StopsASilentRankAfterTwoSeconds) {
    StackRequest request(time_, rank_, failure_request(1));
    EXPECT_EQ(time_to_finish(request), 2000);
    EXPECT_TRUE(rank_.is_stopped);
}

TEST_F(AStackRequest, LetsTheRankRunForTheGracePeriodAndThenAsksAgain) {
    StackRequest request(time_, rank_, failure_request(1, 1, /*grace_ms=*/3000));
    rank_.is_answer_owed = false;
    EXPECT_EQ(time_.until([&] { return request.advance() || rank_.questions == 2; }), 3000);
    EXPECT_FALSE(rank_.is_stopped);
    EXPECT_EQ(time_to_finish(request), 2000);
}

TEST_F(AStackRequest, EndsTheGracePeriodWhenTheRankFinishes) {
    StackRequest request(time_, rank_, failure_request(1, 1, /*grace_ms=*/60'000));
    EXPECT_FALSE(request.advance());
    rank_.is_in_program = false;
    EXPECT_EQ(time_to_finish(request), 2000);
}

TEST_F(AStackRequest, EndsTheGracePeriodWhenTheRankIsTerminated) {
    StackRequest request(time_, rank_, failure_request(1, 1, /*grace_ms=*/60'000));
    rank_.has_had_sigterm = true;
    EXPECT_EQ(time_to_finish(request), 2000);
}

TEST_F(AStackRequest, NeitherStopsNorDumpsTheRankForAnInquiry) {
    rank_.can_dump_core = true;
    StackRequest request(time_, rank_, stacks_inquiry(1));
    EXPECT_EQ(time_to_finish(request), 2000);
    EXPECT_FALSE(rank_.is_stopped);
    EXPECT_FALSE(rank_.is_dumping_core);
}

TEST_F(AStackRequest, DumpsCoreOnlyAfterTheAnswerAndWaitsForTheExit) {
    rank_.can_dump_core = true;
    StackRequest request(time_, rank_, failure_request(1));
    EXPECT_FALSE(request.advance());
    EXPECT_FALSE(rank_.is_dumping_core);
    rank_.is_answer_owed = false;
    EXPECT_FALSE(request.advance());
    EXPECT_TRUE(rank_.is_dumping_core);
    rank_.is_gone = true;
    EXPECT_TRUE(request.advance());
    EXPECT_FALSE(rank_.is_stopped);
}

TEST_F(AStackRequest, GivesACoreDumpTwoMinutes) {
    rank_.can_dump_core = true;
    StackRequest request(time_, rank_, failure_request(1));
    rank_.is_answer_owed = false;
    EXPECT_EQ(time_to_finish(request), 120'000);
}

}  // namespace
}  // namespace mc::supervisor
