// The supervisor's real signals, and those of its probe.
#pragma once

#include "supervisor/signal_probe.hpp"
#include "supervisor/signal_transport.hpp"

namespace mc::supervisor {

// For a process that blocks every signal.
class ProcessSignals final : public SignalTransport {
public:
    // See `SignalProbe`.
    explicit ProcessSignals(const char* probe_name) : probe_(probe_name) {}

    void add_interests(std::vector<pollfd>& interests) const;

    // Before the process exits, so that it leaves no child behind.
    void close() { probe_.stop(); }

    std::vector<signalfd_siginfo> take_own_signals() override;
    std::vector<signalfd_siginfo> take_probe_signals() override { return probe_.take_signals(); }
    std::uint64_t flush_probe() override { return probe_.flush(); }
    bool has_probe_flushed(std::uint64_t request) const override { return probe_.has_flushed(request); }
    bool follow_group_of(pid_t command) override;
    void send(const signalfd_siginfo& info, pid_t command) override;
    bool is_stopped(pid_t command) const override;
    void stop_with(pid_t command, int signal) override;

private:
    SignalProbe probe_;
    SignalReader reader_;
    bool has_moved_probe_ = false;
};

}  // namespace mc::supervisor
