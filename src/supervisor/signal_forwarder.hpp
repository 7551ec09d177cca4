// Sends on to the command those signals that reached only its supervisor.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "supervisor/messages.hpp"
#include "supervisor/signal_probe.hpp"

namespace mc::supervisor {

// For a process that blocks every signal.
class SignalForwarder {
public:
    // See `SignalProbe`.
    explicit SignalForwarder(const char* probe_name) : probe_(probe_name) {}

    void add_interests(std::vector<pollfd>& interests) const;
    bool is_busy() const { return !held_.empty() || stop_; }

    // Gives the signals that have come since the last call. They are held for as long as there is no `command`.
    std::vector<int> work(std::optional<pid_t> command);

    // Before the process exits, so that it leaves no child behind.
    void close() { probe_.stop(); }

private:
    struct Arrival {
        signalfd_siginfo info;
        Clock::time_point time = Clock::now();
        std::uint64_t flush = 0;  // Of the probe, once that has been asked for.
    };

    void follow_group_of(pid_t command);
    bool take_copy_of(const Arrival& arrival);
    void forward_to(pid_t command);
    void stop_with(pid_t command);

    SignalProbe probe_;
    SignalReader signals_;
    std::deque<Arrival> held_;
    std::deque<Arrival> copies_;   // What the probe has had, and this process not yet.
    std::optional<Arrival> stop_;  // A signal that may be about to stop the command.
    bool has_moved_probe_ = false;
};

}  // namespace mc::supervisor
