#include "supervisor/signal_forwarder.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "simulation.hpp"

namespace mc::supervisor {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr pid_t kCommand = 100;

struct SimulatedSignals final : SignalTransport {
    std::vector<signalfd_siginfo> for_supervisor;
    std::vector<signalfd_siginfo> for_probe;
    bool is_probe_scheduled = true;
    bool has_command_left_group = false;
    bool is_command_stopped = false;
    std::uint64_t requested_flushes = 0;
    std::uint64_t done_flushes = 0;
    std::vector<int> forwarded;
    std::vector<int> own_stops;

    std::vector<signalfd_siginfo> take_own_signals() override { return std::exchange(for_supervisor, {}); }

    std::vector<signalfd_siginfo> take_probe_signals() override {
        if (!is_probe_scheduled) return {};
        done_flushes = requested_flushes;
        return std::exchange(for_probe, {});
    }

    std::uint64_t flush_probe() override { return ++requested_flushes; }
    bool has_probe_flushed(std::uint64_t request) const override { return done_flushes >= request; }
    bool follow_group_of(pid_t /*command*/) override { return std::exchange(has_command_left_group, false); }
    void send(const signalfd_siginfo& info, pid_t /*command*/) override {
        forwarded.push_back(static_cast<int>(info.ssi_signo));
    }
    bool is_stopped(pid_t /*command*/) const override { return is_command_stopped; }
    void stop_with(pid_t /*command*/, int signal) override { own_stops.push_back(signal); }
};

signalfd_siginfo sent_signal(int signal, std::uint32_t sender = 1) {
    signalfd_siginfo info{};
    info.ssi_signo = static_cast<std::uint32_t>(signal);
    info.ssi_pid = sender;
    return info;
}

class ASignalForwarder : public testing::Test {
protected:
    int time_to_settle(milliseconds limit = milliseconds(10'000)) {
        return time_.until(
            [&] {
                forwarder_.work(kCommand);
                return !forwarder_.is_busy();
            },
            limit);
    }

    SimulatedTime time_;
    SimulatedSignals signals_;
    SignalForwarder forwarder_{time_, signals_};
};

TEST_F(ASignalForwarder, SendsOnWhatTheProbeHasNotHadAfterATenthOfASecondAndAFlush) {
    signals_.for_supervisor = {sent_signal(SIGTERM), sent_signal(SIGHUP)};
    EXPECT_THAT(forwarder_.work(kCommand), ElementsAre(SIGTERM, SIGHUP));
    EXPECT_EQ(time_to_settle(), 110);
    EXPECT_THAT(signals_.forwarded, ElementsAre(SIGTERM, SIGHUP));
}

TEST_F(ASignalForwarder, DropsASignalThatReachesTheProbeALittleLater) {
    signals_.for_supervisor = {sent_signal(SIGTERM)};
    EXPECT_EQ(time_to_settle(milliseconds(90)), SimulatedTime::kNever);
    signals_.for_probe = {sent_signal(SIGTERM)};
    EXPECT_EQ(time_to_settle(), 0);
    EXPECT_THAT(signals_.forwarded, IsEmpty());
}

TEST_F(ASignalForwarder, RemembersWhatReachedTheProbeFirstForOneSecond) {
    for (const int gap : {1000, 1001}) {
        signals_.for_probe = {sent_signal(SIGTERM)};
        forwarder_.work(kCommand);
        time_.pass(milliseconds(gap));
        forwarder_.work(kCommand);
        signals_.for_supervisor = {sent_signal(SIGTERM)};
        time_to_settle();
        EXPECT_EQ(signals_.forwarded.size(), gap > 1000 ? 1U : 0U) << gap;
    }
}

TEST_F(ASignalForwarder, MatchesEachCopyWithOneSignalFromTheSameSender) {
    signals_.for_supervisor = {sent_signal(SIGHUP, 1), sent_signal(SIGUSR2, 1), sent_signal(SIGUSR2, 1)};
    signals_.for_probe = {sent_signal(SIGHUP, 2), sent_signal(SIGUSR2, 1)};
    time_to_settle();
    EXPECT_THAT(signals_.forwarded, ElementsAre(SIGHUP, SIGUSR2));
}

TEST_F(ASignalForwarder, WaitsForAProbeThatIsSlowToBeScheduled) {
    signals_.is_probe_scheduled = false;
    signals_.for_supervisor = signals_.for_probe = {sent_signal(SIGTERM)};
    EXPECT_EQ(time_to_settle(milliseconds(900)), SimulatedTime::kNever);
    signals_.is_probe_scheduled = true;
    EXPECT_EQ(time_to_settle(), 0);
    EXPECT_THAT(signals_.forwarded, IsEmpty());
}

TEST_F(ASignalForwarder, GivesUpOnAStoppedProbeAfterOneSecond) {
    signals_.is_probe_scheduled = false;
    signals_.for_supervisor = {sent_signal(SIGTERM)};
    EXPECT_EQ(time_to_settle(), 1100);
    EXPECT_THAT(signals_.forwarded, ElementsAre(SIGTERM));
}

TEST_F(ASignalForwarder, HoldsSignalsUntilThereIsACommand) {
    signals_.for_supervisor = {sent_signal(SIGTERM)};
    forwarder_.work(std::nullopt);
    time_.pass(milliseconds(60'000));
    forwarder_.work(std::nullopt);
    EXPECT_THAT(signals_.forwarded, IsEmpty());
    time_to_settle();
    EXPECT_THAT(signals_.forwarded, ElementsAre(SIGTERM));
}

TEST_F(ASignalForwarder, SendsOnASignalForAGroupThatTheCommandHasLeft) {
    signals_.has_command_left_group = true;
    signals_.for_supervisor = signals_.for_probe = {sent_signal(SIGTERM)};
    time_to_settle();
    EXPECT_THAT(signals_.forwarded, ElementsAre(SIGTERM));
}

TEST_F(ASignalForwarder, StopsOnlyOnceTheCommandHas) {
    signals_.for_supervisor = signals_.for_probe = {sent_signal(SIGTSTP)};
    EXPECT_EQ(time_to_settle(milliseconds(500)), SimulatedTime::kNever);
    EXPECT_THAT(signals_.own_stops, IsEmpty());
    signals_.is_command_stopped = true;
    EXPECT_EQ(time_to_settle(), 0);
    EXPECT_THAT(signals_.own_stops, ElementsAre(SIGTSTP));
}

TEST_F(ASignalForwarder, ForgetsAStopSignalThatTheCommandIgnores) {
    signals_.for_supervisor = signals_.for_probe = {sent_signal(SIGTSTP)};
    EXPECT_EQ(time_to_settle(), 1010);
    EXPECT_THAT(signals_.own_stops, IsEmpty());
}

TEST_F(ASignalForwarder, DoesNotStopWhileASigcontIsOnItsWay) {
    signals_.is_command_stopped = true;
    signals_.for_supervisor = {sent_signal(SIGTSTP), sent_signal(SIGCONT)};
    signals_.for_probe = {sent_signal(SIGTSTP)};
    time_to_settle();
    EXPECT_THAT(signals_.forwarded, ElementsAre(SIGCONT));
    EXPECT_THAT(signals_.own_stops, IsEmpty());
}

}  // namespace
}  // namespace mc::supervisor
