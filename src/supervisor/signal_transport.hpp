// The signals that a forwarder receives and sends. See Note [Each signal once].
#pragma once

#include <sys/signalfd.h>
#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace mc::supervisor {

class SignalTransport {
public:
    virtual ~SignalTransport() = default;

    // What others have sent to the supervisor, and to the probe, since the last call.
    virtual std::vector<signalfd_siginfo> take_own_signals() = 0;
    virtual std::vector<signalfd_siginfo> take_probe_signals() = 0;

    // See `SignalProbe::flush`.
    virtual std::uint64_t flush_probe() = 0;
    virtual bool has_probe_flushed(std::uint64_t request) const = 0;

    // True if the probe has just been moved to the command's process group. What it had before then says nothing.
    virtual bool follow_group_of(pid_t command) = 0;

    virtual void send(const signalfd_siginfo& info, pid_t command) = 0;
    virtual bool is_stopped(pid_t command) const = 0;

    // Stops the supervisor by `signal`, unless the command has been continued meanwhile.
    virtual void stop_with(pid_t command, int signal) = 0;
};

}  // namespace mc::supervisor
