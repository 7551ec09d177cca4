#include "supervisor/signal_safe/sampling.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

#include "supervisor/signal_safe/stack_recorder.hpp"

namespace mc::supervisor {
namespace {

constexpr pid_t kSampleIsReady = -1;
constexpr pid_t kSampleIsUnderWay = -2;

StackRecorder sample_recorder;
std::atomic<pid_t> sampled_thread;  // Or one of the two above.

void on_sampling_signal(int /*signal*/) {
    pid_t self = gettid();
    if (!sampled_thread.compare_exchange_strong(self, kSampleIsUnderWay)) return;  // Too late: another is wanted now.
    const int saved_errno = errno;
    sample_recorder.record();
    errno = saved_errno;
    sampled_thread = kSampleIsReady;
}

bool take_sampling_signal() {
    struct sigaction action {};
    sigaction(sampling_signal(), nullptr, &action);
    if (action.sa_handler != SIG_DFL) return action.sa_handler == on_sampling_signal;
    action.sa_handler = on_sampling_signal;
    action.sa_flags = SA_RESTART | SA_ONSTACK;
    return sigaction(sampling_signal(), &action, nullptr) == 0;
}

}  // namespace

// Programs take real-time signals from the bottom, and valgrind and QEMU from the very top.
int sampling_signal() { return SIGRTMAX - 4; }

bool request_sample(pid_t thread) {
    pid_t previous = sampled_thread;
    return previous != kSampleIsUnderWay && take_sampling_signal() &&
           sampled_thread.compare_exchange_strong(previous, thread) && tgkill(getpid(), thread, sampling_signal()) == 0;
}

bool is_sample_ready() { return sampled_thread == kSampleIsReady; }
std::span<const std::uintptr_t> sampled_stack() { return sample_recorder.stack(); }
void escape_if_sampling() { sample_recorder.escape_if_recording(); }

}  // namespace mc::supervisor
