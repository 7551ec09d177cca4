// Signal actions and masks as the kernel has them. Neither our hooks nor a sanitizer's see these calls.
#pragma once

#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstring>

namespace mc::native {

using SignalSet = std::uint64_t;
using SignalHandler = void (*)(int, siginfo_t*, void*);

inline constexpr SignalSet kAllSignals = ~SignalSet{0};

constexpr SignalSet set_of(int signal) { return SignalSet{1} << (signal - 1); }

inline SignalSet set_of(const sigset_t& signals) {
    SignalSet set = 0;
    std::memcpy(&set, &signals, sizeof set);
    return set;
}

inline SignalSet exchange_signal_mask(SignalSet mask) {
    SignalSet before = 0;
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &mask, &before, sizeof mask);
    return before;
}

struct KernelAction {
    SignalHandler handler;
    unsigned long flags;
    void (*restorer)();
    SignalSet mask;

    bool is_default() const { return handler == nullptr; }
    bool is_ignored() const { return reinterpret_cast<void*>(handler) == reinterpret_cast<void*>(SIG_IGN); }
    bool has(unsigned flag) const { return (flags & flag) != 0; }
};

inline KernelAction kernel_action(int signal) {
    KernelAction action{};
    syscall(SYS_rt_sigaction, signal, nullptr, &action, sizeof action.mask);
    return action;
}

inline void set_kernel_action(int signal, const KernelAction& action) {
    syscall(SYS_rt_sigaction, signal, &action, nullptr, sizeof action.mask);
}

inline pid_t thread_id() { return static_cast<pid_t>(syscall(SYS_gettid)); }

}  // namespace mc::native
