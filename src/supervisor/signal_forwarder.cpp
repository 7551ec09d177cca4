// Note [Each signal once]
// The supervisor takes the command's place as the launcher's task, so a signal for the task alone reaches only the
// supervisor and must be sent on. One for the process group, or for each process of the job in turn, has reached the
// command too and must not. Nothing in a signal says which it was. So the supervisor has an idle child, the probe,
// which is signalled in just those cases in which the command is. A signal is sent on unless the probe has had the same
// from the same sender.
#include "supervisor/signal_forwarder.hpp"

#include <algorithm>
#include <csignal>

namespace mc::supervisor {
namespace {

// For a sender that goes from process to process to reach the probe after the supervisor, and the supervisor after the
// probe.
constexpr milliseconds kTimeToReachProbe(100);
constexpr milliseconds kTimeToReachSupervisor(1000);

// For a probe that has been stopped, and for a command to act on a stop signal.
constexpr milliseconds kTimeToReact(1000);

}  // namespace

std::vector<int> SignalForwarder::work(std::optional<pid_t> command) {
    std::vector<int> arrived;
    for (const signalfd_siginfo& info : signals_.take_own_signals()) {
        held_.push_back({info, time_.now()});
        arrived.push_back(static_cast<int>(info.ssi_signo));
    }
    for (const signalfd_siginfo& info : signals_.take_probe_signals()) copies_.push_back({info, time_.now()});
    if (command) {
        if (signals_.follow_group_of(*command)) copies_.clear();
        forward_to(*command);
        stop_with(*command);
    }
    if (held_.empty())
        std::erase_if(copies_, [&](const Arrival& copy) { return time_.now() - copy.time > kTimeToReachSupervisor; });
    return arrived;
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
    const Clock::time_point now = time_.now();
    for (Arrival& arrival : held_) {
        if (arrival.flush != 0 || now - arrival.time < kTimeToReachProbe) continue;
        arrival.flush = signals_.flush_probe();
        arrival.time = now;
    }
    for (; !held_.empty(); held_.pop_front()) {
        const Arrival& first = held_.front();
        if (!take_copy_of(first)) {
            if (first.flush == 0 || (!signals_.has_probe_flushed(first.flush) && now - first.time < kTimeToReact))
                return;
            signals_.send(first.info, command);
        }
        const std::uint32_t signal = first.info.ssi_signo;
        if (signal == SIGTSTP || signal == SIGTTIN || signal == SIGTTOU) stop_ = Arrival{first.info, now};
        if (signal == SIGCONT) stop_.reset();
    }
}

// A shell sees only the supervisor stop.
void SignalForwarder::stop_with(pid_t command) {
    if (!stop_ || !held_.empty()) return;
    if (signals_.is_stopped(command)) {
        signals_.stop_with(command, static_cast<int>(stop_->info.ssi_signo));
        stop_.reset();
    } else if (time_.now() - stop_->time > kTimeToReact) {
        stop_.reset();
    }
}

}  // namespace mc::supervisor
