// An idle process in the command's group, which reports which signals it is sent. See Note [Each signal once].
#pragma once

#include <sys/signalfd.h>
#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "mpl/channel.hpp"

namespace mc::supervisor {

// The signals that are pending for this process, which must block them all.
class SignalReader {
public:
    SignalReader();

    pollfd interest() const { return {descriptor_.number(), POLLIN, 0}; }
    std::optional<signalfd_siginfo> next() const;

private:
    mpl::Descriptor descriptor_;
};

class SignalProbe {
public:
    // Forks. Every signal must be blocked. `name` is what `ps` and `pkill` see; with none it is this process's.
    explicit SignalProbe(const char* name);
    SignalProbe(const SignalProbe&) = delete;
    SignalProbe& operator=(const SignalProbe&) = delete;
    ~SignalProbe() { stop(); }

    pollfd interest() const { return link_ ? link_->interest() : pollfd{-1, 0, 0}; }

    // Those that it has been sent since the last call.
    std::vector<signalfd_siginfo> take_signals();

    // Once `has_flushed` is true of the number that this gives, all that it was sent before the call has been taken.
    std::uint64_t flush();
    bool has_flushed(std::uint64_t request) const { return !link_ || link_->is_closed() || flushed_ >= request; }

    // Into that group, if it is in our session; otherwise into one of its own.
    void move_to_group(pid_t group) const;
    void stop();

private:
    pid_t process_ = -1;
    std::optional<mpl::Channel> link_;
    std::uint64_t requested_ = 0;
    std::uint64_t flushed_ = 0;
};

}  // namespace mc::supervisor
