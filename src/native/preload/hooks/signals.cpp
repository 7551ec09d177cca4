// Lets the program set and read signal actions and stacks as if ours were not there. See Note [Signal actions].
#include <dlfcn.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <string_view>

#include "native/preload/cpu/timers.hpp"
#include "native/preload/hooks/start.hpp"
#include "native/preload/loader/next.hpp"
#include "native/preload/signal_safe/handlers.hpp"
#include "native/preload/tracker/modules.hpp"
#include "native/protocol/signals.hpp"

namespace mc::native {
namespace {

using Action = struct sigaction;
using SetHandler = Next<sighandler_t(int, sighandler_t)>;

constinit Next<int(int, const Action*, Action*)> next_sigaction("sigaction");
constinit Next<int(const stack_t*, stack_t*)> next_sigaltstack("sigaltstack");
constinit SetHandler next_signal("signal");
constinit SetHandler next_strict_signal("__sysv_signal");  // What `signal` is in a program compiled as strict ISO C.
constinit SetHandler next_sysv_signal("sysv_signal");
constinit SetHandler next_bsd_signal("bsd_signal");
constinit SetHandler next_sigset("sigset");

// Their handlers print a backtrace on every rank that fails, and then die as the default action would.
constexpr std::array<std::string_view, 4> kBacktracePrinters{"/libucs.so", "/libgfortran.so", "/libopen-pal.so",
                                                             "/libpsm"};

pid_t actions_owner = 0;  // Until there is one, the program's actions are left as it sets them.

bool only_prints_backtrace(const KernelAction& action) {
    if (action.is_default() || action.is_ignored()) return false;
    const std::string_view path = path_of(place_of(reinterpret_cast<std::uintptr_t>(action.handler)));
    return std::ranges::any_of(kBacktracePrinters, [&](std::string_view name) { return path.find(name) != path.npos; });
}

void adopt(int signal) {
    if (actions_owner != getpid()) return;
    const int saved_errno = errno;
    adopt_action(signal,
                 shared_state() != nullptr && is_reported(signal) && only_prints_backtrace(kernel_action(signal)));
    errno = saved_errno;
}

template <SetHandler& Setter>
sighandler_t set_handler(int signal, sighandler_t handler) {
    sighandler_t before = Setter(signal, handler);
    if (before == SIG_ERR) return before;
    if (const KernelAction* const action = program_action(signal, reinterpret_cast<void*>(before)))
        before = reinterpret_cast<sighandler_t>(reinterpret_cast<void*>(action->handler));
    adopt(signal);
    return before;
}

int hooked_sigaltstack(const stack_t* stack, stack_t* before) {
    if (stack != nullptr) before_changing_signal_stack(*stack);
    const int result = next_sigaltstack(stack, before);
    if (result == 0 && before != nullptr && before->ss_sp != nullptr && before->ss_sp == this_thread.signal_stack)
        *before = {nullptr, SS_DISABLE, 0};
    return result;
}

// It has the code through which a handler returns, which only the C library can name.
KernelAction action_of_library() {
    const KernelAction before = kernel_action(request_signal());
    Action ignore{};
    ignore.sa_handler = SIG_IGN;
    const LoadedModule library(next_definer("gnu_get_libc_version"));
    reinterpret_cast<decltype(&sigaction)>(original_definition(library, "sigaction"))(request_signal(), &ignore,
                                                                                      nullptr);
    const KernelAction model = kernel_action(request_signal());
    set_kernel_action(request_signal(), before);
    return model;
}

}  // namespace

void own_signal_actions() { actions_owner = getpid(); }

void hook_signals(bool is_recorded) {
    if (is_recorded) {
        next_sigaltstack.redirect_next(hooked_sigaltstack);
        next_sysv_signal.redirect_next(set_handler<next_sysv_signal>);
        next_bsd_signal.redirect_next(set_handler<next_bsd_signal>);
        next_sigset.redirect_next(set_handler<next_sigset>);
    }
    start_handling_signals(action_of_library(), is_recorded);
    own_signal_actions();
    for (int signal = 1; signal < NSIG; ++signal)
        if (signal <= SIGSYS || signal >= SIGRTMIN) adopt(signal);  // Those between are the C library's.
}

MC_EXPORTED int hooked_sigaction(int signal, const Action* action, Action* before) asm("sigaction");
MC_EXPORTED sighandler_t hooked_signal(int signal, sighandler_t handler) asm("signal");
MC_EXPORTED sighandler_t hooked_strict_signal(int signal, sighandler_t handler) asm("__sysv_signal");

int hooked_sigaction(int signal, const Action* action, Action* before) {
    if (const int result = next_sigaction(signal, action, before); result != 0) return result;
    if (const KernelAction* const theirs =
            before != nullptr ? program_action(signal, reinterpret_cast<void*>(before->sa_sigaction)) : nullptr) {
        before->sa_sigaction = theirs->handler;
        before->sa_flags = static_cast<int>(theirs->flags);
        before->sa_restorer = theirs->restorer;
        std::memcpy(&before->sa_mask, &theirs->mask, sizeof theirs->mask);
    }
    if (action != nullptr) adopt(signal);
    return 0;
}

sighandler_t hooked_signal(int signal, sighandler_t handler) { return set_handler<next_signal>(signal, handler); }

sighandler_t hooked_strict_signal(int signal, sighandler_t handler) {
    return set_handler<next_strict_signal>(signal, handler);
}

}  // namespace mc::native
