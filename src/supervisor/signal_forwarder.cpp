// Note [Each signal once]
// The supervisor takes the command's place as the launcher's task, so a signal for the task alone reaches only the
// supervisor and must be sent on. One for the process group, or for each process of the job in turn, has reached the
// command too and must not. Nothing in a signal says which it was. So the supervisor has an idle child, the probe,
// which is signalled in just those cases in which the command is. A signal is sent on unless the probe has had the same
// from the same sender.
#include "supervisor/signal_forwarder.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "mpl/ancestry.hpp"

namespace mc::supervisor {
namespace {

// For a sender that goes from process to process to reach the probe after the supervisor, and the supervisor after the
// probe.
constexpr milliseconds kTimeToReachProbe(100);
constexpr milliseconds kTimeToReachSupervisor(1000);

// For a probe that has been stopped, and for a command to act on a stop signal.
constexpr milliseconds kTimeToReact(1000);

// As when a child of ours has ended, or a write of ours has failed.
bool is_caused_by_self(const signalfd_siginfo& info) {
    return (info.ssi_signo == SIGCHLD && info.ssi_code > 0) || static_cast<pid_t>(info.ssi_pid) == getpid();
}

void send_like(const signalfd_siginfo& info, pid_t process) {
    const auto signal = static_cast<int>(info.ssi_signo);
    if (info.ssi_code == SI_QUEUE) {
        sigqueue(process, signal, {.sival_ptr = reinterpret_cast<void*>(info.ssi_ptr)});
    } else {
        kill(process, signal);
    }
}

bool is_stopped(pid_t process) { return mpl::status_of_process(process).value_or(mpl::ProcessStatus{}).is_stopped; }

}  // namespace

void SignalForwarder::add_interests(std::vector<pollfd>& interests) const {
    interests.push_back(signals_.interest());
    interests.push_back(probe_.interest());
}

std::vector<int> SignalForwarder::work(std::optional<pid_t> command) {
    std::vector<int> arrived;
    while (const std::optional<signalfd_siginfo> info = signals_.next()) {
        if (is_caused_by_self(*info)) continue;
        held_.push_back({*info});
        arrived.push_back(static_cast<int>(info->ssi_signo));
    }
    for (const signalfd_siginfo& info : probe_.take_signals()) copies_.push_back({info});
    if (command) {
        follow_group_of(*command);
        forward_to(*command);
        stop_with(*command);
    }
    if (held_.empty())
        std::erase_if(copies_, [](const Arrival& copy) { return Clock::now() - copy.time > kTimeToReachSupervisor; });
    return arrived;
}

// A command that makes a group of its own, as timeout(1) does, would have stayed in the task's had it been its leader.
// What is sent to that group now misses it, and so must miss the probe.
void SignalForwarder::follow_group_of(pid_t command) {
    if (has_moved_probe_ || getpgrp() != getpid()) return;
    const pid_t group = getpgid(command);
    if (group < 0 || group == getpgrp()) return;
    has_moved_probe_ = true;
    probe_.move_to_group(group);
    const std::uint64_t flush = probe_.flush();
    for (const Clock::time_point end = Clock::now() + kTimeToReact; !probe_.has_flushed(flush) && Clock::now() < end;) {
        pollfd news = probe_.interest();
        poll(&news, 1, static_cast<int>(kTimeToReachProbe.count()));
        probe_.take_signals();
    }
    copies_.clear();
}

bool SignalForwarder::take_copy_of(const Arrival& arrival) {
    const auto copy = std::ranges::find_if(copies_, [&](const Arrival& other) {
        return other.info.ssi_signo == arrival.info.ssi_signo && other.info.ssi_pid == arrival.info.ssi_pid;
    });
    if (copy == copies_.end()) return false;
    copies_.erase(copy);
    return true;
}

// In the order of arrival. The flush keeps a probe that is slow to be scheduled from counting as one that had nothing.
void SignalForwarder::forward_to(pid_t command) {
    const Clock::time_point now = Clock::now();
    for (Arrival& arrival : held_) {
        if (arrival.flush != 0 || now - arrival.time < kTimeToReachProbe) continue;
        arrival.flush = probe_.flush();
        arrival.time = now;
    }
    for (; !held_.empty(); held_.pop_front()) {
        const Arrival& first = held_.front();
        if (!take_copy_of(first)) {
            if (first.flush == 0 || (!probe_.has_flushed(first.flush) && now - first.time < kTimeToReact)) return;
            send_like(first.info, command);
        }
        const std::uint32_t signal = first.info.ssi_signo;
        if (signal == SIGTSTP || signal == SIGTTIN || signal == SIGTTOU) stop_ = Arrival{first.info};
        if (signal == SIGCONT) stop_.reset();
    }
}

// A shell sees only the supervisor stop. The signal is made pending before the second look, so that a SIGCONT for the
// group either shows in that look or cancels the signal.
void SignalForwarder::stop_with(pid_t command) {
    if (!stop_ || !held_.empty()) return;
    if (!is_stopped(command)) {
        if (Clock::now() - stop_->time > kTimeToReact) stop_.reset();
        return;
    }
    const auto signal = static_cast<int>(stop_->info.ssi_signo);
    stop_.reset();
    kill(getpid(), signal);
    if (!is_stopped(command)) return;  // `work` discards it as our own.
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    sigprocmask(SIG_UNBLOCK, &only, nullptr);
    sigprocmask(SIG_BLOCK, &only, nullptr);
}

}  // namespace mc::supervisor
