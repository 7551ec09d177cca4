// Sends on to the command those signals that reached only its supervisor.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "supervisor/signal_transport.hpp"
#include "supervisor/time_source.hpp"

namespace mc::supervisor {

class SignalForwarder {
public:
    SignalForwarder(const TimeSource& time, SignalTransport& signals) : time_(time), signals_(signals) {}

    bool is_busy() const { return !held_.empty() || stop_; }

    // Gives the signals that have come since the last call. They are held for as long as there is no `command`.
    std::vector<int> work(std::optional<pid_t> command);

private:
    struct Arrival {
        signalfd_siginfo info;
        Clock::time_point time;
        std::uint64_t flush = 0;  // Of the probe, once that has been asked for.
    };

    bool take_copy_of(const Arrival& arrival);
    void forward_to(pid_t command);
    void stop_with(pid_t command);

    const TimeSource& time_;
    SignalTransport& signals_;
    std::deque<Arrival> held_;
    std::deque<Arrival> copies_;   // What the probe has had, and this process not yet.
    std::optional<Arrival> stop_;  // A signal that may be about to stop the command.
};

}  // namespace mc::supervisor
