#include "supervisor/node_coordinator.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "simulation.hpp"

namespace mc::supervisor {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// A coordinator with a registered supervisor for each of `ranks`.
struct SimulatedNode {
    SimulatedNode(const TimeSource& time, std::shared_ptr<SimulatedFolder> folder,
                  const std::vector<std::uint32_t>& ranks, std::uint32_t job_size)
        : context(simulated_context(time, ranks.front(), job_size)),
          storage(std::move(folder)),
          coordinator(context, time, storage, network.server()) {
        for (const std::uint32_t rank : ranks) supervisors[rank] = &join({Rank{rank}, false, ""});
    }

    SimulatedClient& join(const Registration& registration) {
        SimulatedClient& client = network.connect();
        client.send(Topic::Registered, encode_message(registration));
        coordinator.work();
        return client;
    }

    void send(std::uint32_t rank, Topic topic, const auto& record) {
        supervisors.at(rank)->send(topic, encode_message(record));
        coordinator.work();
    }

    void submit(std::uint32_t rank, const ReportRequest& request) { send(rank, Topic::RequestSubmitted, request); }
    void stall(std::uint32_t rank, Progress progress) { send(rank, Topic::Stalled, Stall{Rank{rank}, progress}); }

    void answer(std::uint64_t request) {
        for (const auto& [rank, client] : supervisors) send(rank, Topic::Reported, report_of(rank, request));
    }

    std::vector<ReportRequest> requests(std::uint32_t rank) const {
        std::vector<ReportRequest> all;
        for (const std::string& body : supervisors.at(rank)->bodies(Topic::ReportRequested))
            all.push_back(decode_message<ReportRequest>(body).value_or(ReportRequest{}));
        return all;
    }

    std::vector<std::string> endings(std::uint32_t rank) const { return supervisors.at(rank)->bodies(Topic::Ended); }

    JobContext context;
    SimulatedStorage storage;
    SimulatedNetwork network;
    NodeCoordinator coordinator;
    std::map<std::uint32_t, SimulatedClient*> supervisors;
};

class NodeCoordinators : public testing::Test {
protected:
    SimulatedNode& add_node(const std::vector<std::uint32_t>& ranks, std::uint32_t job_size) {
        return nodes_.emplace_back(time_, folder_, ranks, job_size);
    }

    int run_until(auto&& holds) {
        return time_.until(
            [&] {
                for (SimulatedNode& node : nodes_) node.coordinator.work();
                return holds();
            },
            milliseconds(30'000));
    }

    int time_to_request(const SimulatedNode& node) {
        return run_until([&] { return node.coordinator.is_busy(); });
    }

    SimulatedTime time_;
    std::shared_ptr<SimulatedFolder> folder_ = std::make_shared<SimulatedFolder>();
    std::deque<SimulatedNode> nodes_;
};

TEST_F(NodeCoordinators, MakeOneReportOfTwoFailuresOnOneHostAndUseNoFile) {
    SimulatedNode& node = add_node({0, 1}, 2);
    node.submit(1, failure_request(1, 139));
    node.submit(0, failure_request(2, 134));
    EXPECT_THAT(node.requests(0), ElementsAre(failure_request(1, 139)));
    EXPECT_THAT(folder_->files, IsEmpty());
    node.answer(1);
    node.submit(0, failure_request(3));
    EXPECT_THAT(node.requests(1), ElementsAre(failure_request(1, 139)));
    EXPECT_THAT(node.endings(0), ElementsAre("139"));
    EXPECT_EQ(node.storage.reported_states.size(), 1U);
}

TEST_F(NodeCoordinators, FindAnotherHostsRequestWithinHalfASecond) {
    SimulatedNode& first = add_node({0}, 2);
    const SimulatedNode& second = add_node({1}, 2);
    first.submit(0, failure_request(1));
    EXPECT_EQ(time_to_request(second), 500);
    EXPECT_THAT(second.requests(1), ElementsAre(failure_request(1)));
}

TEST_F(NodeCoordinators, FollowTheHostThatWritesItsRequestFirst) {
    SimulatedNode& loser = add_node({0}, 2);
    SimulatedNode& winner = add_node({1}, 2);
    folder_->before_create = [&] { winner.submit(1, failure_request(2, 134)); };
    loser.submit(0, failure_request(1, 139));
    EXPECT_THAT(loser.requests(0), ElementsAre(failure_request(2, 134)));
    loser.answer(2);
    winner.answer(2);
    run_until([&] { return !loser.endings(0).empty(); });
    EXPECT_THAT(winner.storage.reported_states, ElementsAre(ElementsAre("answered", "answered")));
    EXPECT_THAT(loser.storage.reported_states, IsEmpty());
    EXPECT_THAT(loser.endings(0), ElementsAre("134"));
    EXPECT_THAT(winner.endings(1), ElementsAre("134"));
}

TEST_F(NodeCoordinators, ReportTheirOwnHostWhenTheMailboxCannotBeWritten) {
    folder_->is_writable = false;
    SimulatedNode& node = add_node({0}, 2);
    node.submit(0, failure_request(1));
    node.answer(1);
    EXPECT_EQ(run_until([&] { return !node.endings(0).empty(); }), 6000);
    EXPECT_THAT(node.storage.reported_states, ElementsAre(ElementsAre("answered", "not heard from")));
}

TEST_F(NodeCoordinators, SendTheRequestToASupervisorThatConnectsLate) {
    SimulatedNode& node = add_node({0}, 2);
    node.submit(0, failure_request(1));
    EXPECT_THAT(node.join({Rank{1}, false, ""}).bodies(Topic::ReportRequested),
                ElementsAre(encode_message(failure_request(1))));
}

TEST_F(NodeCoordinators, ReadARequestWhoseSenderHasAlreadyGone) {
    SimulatedNode& node = add_node({0, 1}, 2);
    node.supervisors[1]->has_closed = true;
    node.submit(1, failure_request(1));
    EXPECT_THAT(node.requests(0), ElementsAre(failure_request(1)));
}

TEST_F(NodeCoordinators, LetAFailureCutAnInquiryShortButNotTheReverse) {
    SimulatedNode& node = add_node({0, 1}, 2);
    node.submit(0, stacks_inquiry(1));
    node.submit(1, failure_request(2));
    node.submit(0, stacks_inquiry(3));
    EXPECT_THAT(node.requests(0), ElementsAre(stacks_inquiry(1), failure_request(2)));
    node.answer(1);
    EXPECT_THAT(node.storage.reported_states, IsEmpty());
    node.answer(2);
    EXPECT_THAT(node.endings(0), ElementsAre("139"));
}

TEST_F(NodeCoordinators, TakeInquiriesWithinHalfASecondOfTheLastForTheSameSignal) {
    SimulatedNode& node = add_node({0, 1}, 2);
    node.submit(0, stacks_inquiry(1));
    node.answer(1);
    time_.pass(milliseconds(499));
    node.submit(1, stacks_inquiry(2));
    time_.pass(milliseconds(1));
    node.submit(1, stacks_inquiry(3));
    EXPECT_THAT(node.requests(0), ElementsAre(stacks_inquiry(1), stacks_inquiry(3)));
    EXPECT_THAT(node.endings(0), IsEmpty());
}

TEST_F(NodeCoordinators, SeeAHangOnlyWhileEveryHostIsStalled) {
    SimulatedNode& first = add_node({0}, 3);
    SimulatedNode& second = add_node({1, 2}, 3);
    second.stall(1, Progress::Blocked);
    second.stall(2, Progress::Finished);
    second.stall(1, Progress::Moving);
    first.stall(0, Progress::Blocked);
    EXPECT_EQ(time_to_request(first), SimulatedTime::kNever);
    second.stall(1, Progress::Blocked);
    EXPECT_EQ(time_to_request(first), 500);
    ASSERT_EQ(first.requests(0).size(), 1U);
    EXPECT_EQ(first.requests(0)[0].kind, census::IncidentKind::Hang);
    EXPECT_EQ(first.requests(0)[0].exit_status, 70U);
    EXPECT_EQ(second.requests(2), first.requests(0));
}

TEST_F(NodeCoordinators, SeeNoHangWhenEveryRankHasFinished) {
    SimulatedNode& node = add_node({0, 1}, 2);
    for (const std::uint32_t rank : {0, 1}) node.stall(rank, Progress::Finished);
    EXPECT_EQ(time_to_request(node), SimulatedTime::kNever);
}

TEST_F(NodeCoordinators, SeeAHangWhenTheOnlyOtherRankHasExited) {
    SimulatedNode& node = add_node({0}, 2);
    node.stall(0, Progress::Blocked);
    node.storage.mailbox().post_departure(Rank{1});
    EXPECT_EQ(time_to_request(node), 500);
}

TEST_F(NodeCoordinators, MoveTheirStallsWithTheJournalAndRemoveThemOnLeaving) {
    SimulatedNode& node = add_node({1}, 2);
    node.stall(1, Progress::Blocked);
    const auto moved = std::make_shared<SimulatedFolder>();
    moved->name = "other.census.parts/1";
    node.storage.folder = moved;
    node.coordinator.work();
    EXPECT_THAT(folder_->files, IsEmpty());
    EXPECT_THAT(FileMailbox(moved).stalls(), ElementsAre(Stall{Rank{1}, Progress::Blocked}));
    nodes_.clear();
    EXPECT_THAT(moved->files, IsEmpty());
}

TEST_F(NodeCoordinators, RefuseASecondClaimToARankUnlessItIsFromMpi) {
    SimulatedNode& node = add_node({0}, 4);
    EXPECT_EQ(node.join({Rank{0}, false, ""}).bodies(Topic::Refused).size(), 1U);
    EXPECT_THAT(node.join({Rank{0}, true, ""}).bodies(Topic::Refused), IsEmpty());
}

TEST_F(NodeCoordinators, GiveRank0sPathToSupervisorsThatCameBeforeAndAfterIt) {
    SimulatedNode& node = add_node({1}, 3);
    node.join({Rank{0}, false, "/a.census"});
    EXPECT_THAT(node.supervisors[1]->bodies(Topic::ProfilePath), ElementsAre("/a.census"));
    EXPECT_THAT(node.join({Rank{2}, false, ""}).bodies(Topic::ProfilePath), ElementsAre("/a.census"));
}

TEST_F(NodeCoordinators, SearchForRank0sPathWhenItIsOnAnotherHost) {
    SimulatedNode& node = add_node({1}, 2);
    node.context.shares_profile = true;
    node.coordinator.work();
    node.storage.profile_of_rank_0 = "/a.census";
    EXPECT_EQ(run_until([&] { return !node.supervisors[1]->bodies(Topic::ProfilePath).empty(); }), 50);
}

}  // namespace
}  // namespace mc::supervisor
