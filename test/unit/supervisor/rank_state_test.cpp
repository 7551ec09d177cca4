#include "supervisor/rank_state.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include "supervisor/rank_inspector.hpp"

namespace mc::supervisor {
namespace {

// The report of a rank that gives this sample, and fails before it is stopped.
RankReport report_after(const StackSample& sample, const FailureRecord& failure) {
    mpl::Listener listener = mpl::Listener::unnamed();
    mpl::Channel watchdog = listener.connect_own();
    RankState rank(getpid(), /*is_monitor=*/false, std::move(listener));
    post(watchdog, Topic::Hello);
    post(watchdog, Topic::Sampled, encode_message(sample));
    post(watchdog, Topic::Failed, encode_message(failure));
    rank.listen();
    return rank.report();
}

StackSample sample_in(const std::string& place) { return {{{{remark(place)}}}, "", {}}; }

TEST(ARankThatFailsAfterItsAnswer, HasOnlyTheStackOfItsFailure) {
    const FailureRecord failure{"divide by zero", 1, {remark("average")}};
    const RankReport report = report_after(sample_in("solve"), failure);
    EXPECT_EQ(report.failure, failure);
    EXPECT_TRUE(report.sample.threads.empty());
}

TEST(ARankThatFailsAfterItsAnswer, KeepsThatAnswerAfterAnErrorFromMpi) {
    const FailureRecord failure{"MPI found an error", 1, {}, "", /*is_mpi_error=*/true};
    const RankReport report = report_after(sample_in("solve"), failure);
    EXPECT_EQ(report.failure, failure);
    EXPECT_EQ(report.sample, sample_in("solve"));
}

}  // namespace
}  // namespace mc::supervisor
