#include "supervisor/process_signals.hpp"

#include <unistd.h>

#include <csignal>

#include "mpl/proc_files.hpp"
#include "supervisor/time_source.hpp"

namespace mc::supervisor {
namespace {

// For a probe that has been stopped.
constexpr milliseconds kTimeToFlushProbe(1000);
constexpr int kProbePollMilliseconds = 100;

// As when a child of ours has ended, or a write of ours has failed.
bool is_caused_by_self(const signalfd_siginfo& info) {
    return (info.ssi_signo == SIGCHLD && info.ssi_code > 0) || static_cast<pid_t>(info.ssi_pid) == getpid();
}

}  // namespace

void ProcessSignals::add_interests(std::vector<pollfd>& interests) const {
    interests.push_back(reader_.interest());
    interests.push_back(probe_.interest());
}

std::vector<signalfd_siginfo> ProcessSignals::take_own_signals() {
    std::vector<signalfd_siginfo> signals;
    while (const std::optional<signalfd_siginfo> info = reader_.next())
        if (!is_caused_by_self(*info)) signals.push_back(*info);
    return signals;
}

// A command that makes a group of its own, as timeout(1) does, would have stayed in the task's had it been its leader.
// What is sent to that group now misses it, and so must miss the probe.
bool ProcessSignals::follow_group_of(pid_t command) {
    if (has_moved_probe_ || getpgrp() != getpid()) return false;
    const pid_t group = getpgid(command);
    if (group < 0 || group == getpgrp()) return false;
    has_moved_probe_ = true;
    probe_.move_to_group(group);
    const std::uint64_t flush = probe_.flush();
    const Clock::time_point end = Clock::now() + kTimeToFlushProbe;
    while (!probe_.has_flushed(flush) && Clock::now() < end) {
        pollfd news = probe_.interest();
        poll(&news, 1, kProbePollMilliseconds);
        probe_.take_signals();
    }
    return true;
}

void ProcessSignals::send(const signalfd_siginfo& info, pid_t command) {
    const auto signal = static_cast<int>(info.ssi_signo);
    if (info.ssi_code == SI_QUEUE) {
        sigqueue(command, signal, {.sival_ptr = reinterpret_cast<void*>(info.ssi_ptr)});
    } else {
        kill(command, signal);
    }
}

bool ProcessSignals::is_stopped(pid_t command) const { return mpl::task_status(command).is_stopped(); }

// The signal is made pending before the command is looked at, so that a SIGCONT for the group either shows in that look
// or cancels the signal.
void ProcessSignals::stop_with(pid_t command, int signal) {
    kill(getpid(), signal);
    if (!is_stopped(command)) return;  // `take_own_signals` discards it.
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    sigprocmask(SIG_UNBLOCK, &only, nullptr);
    sigprocmask(SIG_BLOCK, &only, nullptr);
}

}  // namespace mc::supervisor
