#include "supervisor/signal_probe.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace mc::supervisor {
namespace {

enum class ProbeTopic : std::uint8_t { Signal, Flush };

// A launcher waits for its pipes and sockets to close.
void close_descriptors_but(int kept) {
    std::vector<int> numbers;
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc/self/fd", error), end; !error && entry != end;
         entry.increment(error))
        numbers.push_back(static_cast<int>(std::strtol(entry->path().filename().c_str(), nullptr, 10)));
    for (const int number : numbers)
        if (number != kept) close(number);
}

[[noreturn]] void run_probe(mpl::Channel link) {
    close_descriptors_but(link.interest().fd);
    const SignalReader signals;
    while (!link.is_closed()) {
        std::array interests{signals.interest(), link.interest()};
        poll(interests.data(), interests.size(), -1);
        const std::vector<mpl::Message> flushes = link.exchange();
        while (const std::optional<signalfd_siginfo> info = signals.next())
            link.send(static_cast<std::uint64_t>(ProbeTopic::Signal),
                      {reinterpret_cast<const char*>(&*info), sizeof *info});
        for (const mpl::Message& flush : flushes) link.send(flush.topic, {});
    }
    _exit(0);
}

}  // namespace

SignalReader::SignalReader() {
    sigset_t all;
    sigfillset(&all);
    descriptor_ = mpl::Descriptor(signalfd(-1, &all, SFD_NONBLOCK | SFD_CLOEXEC));
}

std::optional<signalfd_siginfo> SignalReader::next() const {
    signalfd_siginfo info{};
    return read(descriptor_.number(), &info, sizeof info) == sizeof info ? std::optional(info) : std::nullopt;
}

SignalProbe::SignalProbe(const char* name) {
    auto [ours, theirs] = mpl::Channel::pair();
    process_ = fork();
    if (process_ > 0) link_ = std::move(ours);
    if (process_ != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (name != nullptr) prctl(PR_SET_NAME, name);
    run_probe(std::move(theirs));
}

std::vector<signalfd_siginfo> SignalProbe::take_signals() {
    std::vector<signalfd_siginfo> signals;
    if (!link_) return signals;
    for (const mpl::Message& message : link_->exchange()) {
        if (static_cast<ProbeTopic>(message.topic) == ProbeTopic::Flush) {
            ++flushed_;
        } else if (message.body.size() == sizeof(signalfd_siginfo)) {
            std::memcpy(&signals.emplace_back(), message.body.data(), message.body.size());
        }
    }
    return signals;
}

std::uint64_t SignalProbe::flush() {
    if (link_) link_->send(static_cast<std::uint64_t>(ProbeTopic::Flush), {});
    return ++requested_;
}

void SignalProbe::move_to_group(pid_t group) const {
    if (process_ > 0 && setpgid(process_, group) != 0) setpgid(process_, process_);
}

void SignalProbe::stop() {
    if (process_ <= 0) return;
    kill(process_, SIGKILL);
    waitpid(std::exchange(process_, -1), nullptr, 0);
}

}  // namespace mc::supervisor
