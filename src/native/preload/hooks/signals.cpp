// Keeps our handlers installed, while the program sees and gets the ones that it asks for.
#include <algorithm>
#include <csignal>
#include <string_view>

#include "native/preload/hooks/next.hpp"
#include "native/preload/signal_safe/handlers.hpp"
#include "native/preload/tracker/modules.hpp"
#include "native/preload/tracker/recording.hpp"
#include "native/preload/tracker/threads.hpp"
#include "native/protocol/control_socket.hpp"

namespace mc::native {
namespace {

using Action = struct sigaction;
using SetHandler = Next<sighandler_t(int, sighandler_t)>;

constinit Next<int(int, const Action*, Action*)> next_sigaction("sigaction");
constinit SetHandler next_signal("signal");
constinit SetHandler next_sysv_signal("__sysv_signal");

// Their handlers print a backtrace on every rank that fails, and then die as the default action would.
constexpr std::array<std::string_view, 4> kBacktracePrinters{"/libucs.so", "/libgfortran.so", "/libopen-pal.so",
                                                             "/libpsm"};

std::atomic<bool> are_handlers_installed = false;

bool is_always_ours(int signal) { return signal == request_signal() || std::ranges::count(kFaultSignals, signal) > 0; }

bool is_ours(int signal) {
    return are_handlers_installed && (is_always_ours(signal) || std::ranges::count(kEndingSignals, signal) > 0);
}

bool only_prints_backtrace(const Action& action) {
    if (this_process.shared == nullptr || action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) return false;
    const std::uint32_t module = place_of(reinterpret_cast<std::uintptr_t>(action.sa_handler)).module();
    if (module == Place::kNoModule) return false;
    const std::string_view path = this_process.shared->modules[module].path.data();
    return std::ranges::any_of(kBacktracePrinters, [&](std::string_view name) { return path.find(name) != path.npos; });
}

// With SA_NODEFER, a fault inside our handler reaches it again and is survived.
void set_program_action(int signal, const Action& action) {
    if (!only_prints_backtrace(action)) program_action(signal) = action;
    Action ours{};
    ours.sa_sigaction = signal == request_signal() ? on_thread_request : on_fatal_signal;
    ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER;
    const Action& wanted = program_action(signal);
    next_sigaction(signal, is_always_ours(signal) || wanted.sa_handler == SIG_DFL ? &ours : &wanted, nullptr);
}

[[gnu::constructor]] void install_handlers() {
    next_signal.function();
    if (!is_recording_started()) return;
    if (own_workspace() != nullptr) use_signal_stack(*this_thread.workspace);  // UCX has put a small one in its place.
    are_handlers_installed = true;
    for (int signal = 1; signal < NSIG; ++signal)
        if (Action before{}; is_ours(signal) && next_sigaction(signal, nullptr, &before) == 0)
            set_program_action(signal, before);
}

// A child gets what it asks for directly: after vfork, our record of the program's actions is its parent's.
int exchange_action(int signal, const Action* action, Action* before) {
    Action current{};
    next_sigaction(signal, nullptr, &current);
    if (current.sa_sigaction == on_fatal_signal || current.sa_sigaction == on_thread_request)
        current = program_action(signal);
    if (action != nullptr && this_process.id == getpid()) {
        set_program_action(signal, *action);
    } else if (action != nullptr) {
        next_sigaction(signal, action, nullptr);
    }
    if (before != nullptr) *before = current;
    return 0;
}

sighandler_t set_handler(SetHandler& next, int signal, sighandler_t handler, int flags) {
    if (!is_ours(signal)) return next(signal, handler);
    Action action{};
    action.sa_handler = handler;
    action.sa_flags = flags;
    exchange_action(signal, &action, &action);
    return action.sa_handler;
}

}  // namespace

MC_HOOK int hooked_sigaction(int signal, const Action* action, Action* before) asm("sigaction");
MC_HOOK sighandler_t hooked_signal(int signal, sighandler_t handler) asm("signal");
MC_HOOK sighandler_t hooked_strict_signal(int signal, sighandler_t handler) asm("__sysv_signal");

int hooked_sigaction(int signal, const Action* action, Action* before) {
    return is_ours(signal) ? exchange_action(signal, action, before) : next_sigaction(signal, action, before);
}

sighandler_t hooked_signal(int signal, sighandler_t handler) {
    return set_handler(next_signal, signal, handler, SA_RESTART);
}

// What `signal` is in a program compiled as strict ISO C.
sighandler_t hooked_strict_signal(int signal, sighandler_t handler) {
    return set_handler(next_sysv_signal, signal, handler, static_cast<int>(SA_RESETHAND | SA_NODEFER));
}

}  // namespace mc::native
