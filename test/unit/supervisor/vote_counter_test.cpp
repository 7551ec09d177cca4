#include "supervisor/vote_counter.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "simulation.hpp"

namespace mc::supervisor {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// A counter, and the supervisors of the first `count` ranks from `first` on.
struct SimulatedMachine {
    SimulatedMachine(const TimeSource& time, std::shared_ptr<SimulatedFolder> folder, std::uint32_t first,
                     std::uint32_t count, std::uint32_t job_size, bool is_one_host)
        : context(simulated_context(time, first, job_size)),
          storage(std::move(folder)),
          counter(context, time, storage, network.server(), is_one_host) {
        while (voters.size() < count) voters.push_back(&network.connect());
    }

    void vote(std::size_t voter, std::string_view choice = kYes) {
        voters.at(voter)->send(Topic::Vote, choice);
        counter.work();
    }

    // Empty until it has been told.
    std::string outcome(std::size_t voter) const {
        const std::vector<std::string> told = voters.at(voter)->bodies(Topic::Outcome);
        EXPECT_LE(told.size(), 1U);
        return told.empty() ? "" : told.front();
    }

    JobContext context;
    SimulatedStorage storage;
    SimulatedNetwork network;
    VoteCounter counter;
    std::vector<SimulatedClient*> voters;
};

class VoteCounters : public testing::Test {
protected:
    SimulatedMachine& add_machine(std::uint32_t first, std::uint32_t count, std::uint32_t job_size,
                                  bool is_one_host = false) {
        return machines_.emplace_back(time_, folder_, first, count, job_size, is_one_host);
    }

    int time_to_outcome(const SimulatedMachine& awaited, milliseconds limit = milliseconds(10'000)) {
        return time_.until(
            [&] {
                for (SimulatedMachine& machine : machines_) machine.counter.work();
                return !awaited.outcome(0).empty();
            },
            limit);
    }

    SimulatedTime time_;
    std::shared_ptr<SimulatedFolder> folder_ = std::make_shared<SimulatedFolder>();
    std::deque<SimulatedMachine> machines_;
};

TEST_F(VoteCounters, SayYesWithTheLastVoteOfOneMachineAndUseNoFile) {
    SimulatedMachine& machine = add_machine(0, 2, 2);
    machine.vote(0);
    EXPECT_EQ(machine.outcome(0), "");
    machine.vote(1);
    EXPECT_EQ(machine.outcome(0), kYes);
    EXPECT_EQ(machine.outcome(1), kYes);
    EXPECT_THAT(folder_->files, IsEmpty());
}

TEST_F(VoteCounters, WaitTwoSecondsFromTheLatestVoteAndSayNoToALateOne) {
    SimulatedMachine& machine = add_machine(0, 3, 3);
    EXPECT_EQ(time_to_outcome(machine), SimulatedTime::kNever);
    machine.vote(0);
    time_.pass(milliseconds(1900));
    machine.vote(1);
    EXPECT_EQ(time_to_outcome(machine), 2000);
    machine.vote(2);
    for (const std::size_t voter : {0, 1, 2}) EXPECT_EQ(machine.outcome(voter), kNo);
}

TEST_F(VoteCounters, WaitThreeSecondsOnlyIfAMissingRankMayBeOnAnotherMachine) {
    for (const bool is_one_host : {true, false}) {
        folder_ = std::make_shared<SimulatedFolder>();
        SimulatedMachine& machine = add_machine(0, 1, 2, is_one_host);
        machine.vote(0);
        EXPECT_EQ(time_to_outcome(machine), is_one_host ? 2000 : 3000);
        EXPECT_EQ(machine.outcome(0), kNo);
    }
}

TEST_F(VoteCounters, TakeTheExitOfARankThatVotedYesForANo) {
    SimulatedMachine& machine = add_machine(0, 2, 2);
    machine.vote(1);
    machine.voters[1]->has_closed = true;
    machine.vote(0);
    EXPECT_EQ(machine.outcome(0), kNo);
}

TEST_F(VoteCounters, PassANoToOtherMachinesAtTheirNextPoll) {
    SimulatedMachine& first = add_machine(0, 1, 2);
    SimulatedMachine& second = add_machine(1, 1, 2);
    first.vote(0);
    second.vote(0, kNo);
    EXPECT_EQ(second.outcome(0), kNo);
    EXPECT_EQ(time_to_outcome(first), 50);
    EXPECT_EQ(first.outcome(0), kNo);
}

// The second machine votes at each moment around the first one's deadline.
TEST_F(VoteCounters, AgreeHoweverLateTheLastVoteIs) {
    for (int delay = 2900; delay <= 3100; delay += 10) {
        folder_ = std::make_shared<SimulatedFolder>();
        SimulatedMachine& first = add_machine(0, 1, 2);
        SimulatedMachine& second = add_machine(1, 1, 2);
        first.vote(0);
        time_to_outcome(first, milliseconds(delay));
        second.vote(0);
        time_to_outcome(first);
        time_to_outcome(second);
        EXPECT_EQ(first.outcome(0), delay < 3000 ? kYes : kNo) << delay;
        EXPECT_EQ(second.outcome(0), first.outcome(0)) << delay;
        machines_.clear();
        EXPECT_EQ(folder_->files.empty(), delay < 3000) << delay;
    }
}

TEST_F(VoteCounters, TakeAYesThatIsWrittenJustBeforeTheirOwnNo) {
    SimulatedMachine& first = add_machine(0, 1, 2);
    SimulatedMachine& second = add_machine(1, 1, 2);
    first.vote(0);
    folder_->before_create = [&] { second.vote(0); };
    EXPECT_EQ(time_to_outcome(first), 3000);
    EXPECT_EQ(first.outcome(0), kYes);
    EXPECT_EQ(second.outcome(0), kYes);
}

TEST_F(VoteCounters, TakeANoThatIsWrittenJustBeforeTheirOwnYes) {
    SimulatedMachine& first = add_machine(0, 1, 2);
    SimulatedMachine& second = add_machine(1, 1, 2);
    first.vote(0);
    folder_->before_create = [&] {
        first.voters[0]->has_closed = true;
        first.counter.work();
    };
    second.vote(0);
    EXPECT_EQ(second.outcome(0), kNo);
}

TEST_F(VoteCounters, WithdrawTheirVotesIfTheirNoCannotBeWritten) {
    SimulatedMachine& first = add_machine(0, 1, 2);
    SimulatedMachine& second = add_machine(1, 1, 2);
    first.vote(0);
    folder_->is_writable = false;
    EXPECT_EQ(time_to_outcome(first), 3000);
    folder_->is_writable = true;
    second.vote(0);
    time_to_outcome(second);
    EXPECT_EQ(first.outcome(0), kNo);
    EXPECT_EQ(second.outcome(0), kNo);
}

TEST_F(VoteCounters, DoNotTakeAnEarlierJobsYesForTheirOwn) {
    FileMailbox(folder_).propose_outcome(true);
    SimulatedMachine& machine = add_machine(0, 1, 2);
    machine.vote(0);
    EXPECT_EQ(machine.outcome(0), kNo);
}

TEST_F(VoteCounters, PostNothingWhileTheProfilesPathMayStillChange) {
    SimulatedMachine& machine = add_machine(1, 1, 2);
    machine.context.is_path_settled = false;
    machine.vote(0);
    EXPECT_EQ(time_.until([&] {
        machine.counter.work();
        return !folder_->files.empty();
    }),
              2000);
    EXPECT_THAT(folder_->names(), ElementsAre("votes-1-0-1"));
}

}  // namespace
}  // namespace mc::supervisor
