#include "native/preload/signal_safe/handlers.hpp"

#include <linux/futex.h>

#include <algorithm>
#include <cerrno>

#include "mpl/signal_safe/registers.hpp"
#include "native/preload/signal_safe/crash_record.hpp"
#include "native/preload/signal_safe/signal_stack.hpp"
#include "native/preload/signal_safe/state.hpp"
#include "native/protocol/signals.hpp"

namespace mc::native {
namespace {

constexpr SignalSet kBadAccesses = set_of(SIGSEGV) | set_of(SIGBUS);
constexpr SignalSet kFaults = kBadAccesses | set_of(SIGILL) | set_of(SIGFPE) | set_of(SIGABRT);
constexpr SignalSet kReported = kFaults | set_of(SIGTERM) | set_of(SIGINT) | set_of(SIGQUIT) | set_of(SIGXCPU) |
                                set_of(SIGTRAP) | set_of(SIGSYS) | set_of(SIGUSR1);

// A collector or a JIT may handle millions, and each record is a call on the monitor.
constexpr int kMostHandledFaultsRecorded = 4;

struct Disposition {
    KernelAction action;
    bool acts_as_default;
};

std::array<Disposition, NSIG> dispositions;
KernelAction action_model;
SignalSet handled_by_default = 0;
SignalSet always_handled = 0;
std::atomic<int> handled_faults = 0;

// A handler of SIGSEGV with no SA_ONSTACK cannot run after a stack overflow, which we would still like to report. So
// ours has that flag until the first SIGSEGV that is no overflow.
std::atomic<bool> awaits_overflow = true;

void on_default_action(int signal, siginfo_t* details, void* context);
void on_program_action(int signal, siginfo_t* details, void* context);

void install(int signal) {
    auto [action, acts_as_default] = dispositions[signal];
    if (acts_as_default || (action.is_default() && (handled_by_default & set_of(signal)) != 0)) {
        action = own_action(on_default_action);
        action.flags |= SA_NODEFER;
        action.mask &= ~kBadAccesses & ~set_of(request_signal());
    } else if (!action.is_default() && !action.is_ignored() && always_handled != 0 &&
               (action.has(SA_ONSTACK) || (always_handled & set_of(signal)) != 0)) {
        action.handler = on_program_action;
        if (action.has(SA_ONSTACK)) action.mask |= set_of(kSamplingSignal);
        action.flags |= SA_SIGINFO | (signal == SIGSEGV && awaits_overflow ? SA_ONSTACK : 0);
    }
    set_kernel_action(signal, action);
}

// The signal comes again once this handler returns.
void send_again(siginfo_t& details, ucontext_t& context) {
    exchange_signal_mask(kAllSignals);
    sigdelset(&context.uc_sigmask, details.si_signo);  // It may have come during sigsuspend.
    syscall(SYS_rt_tgsigqueueinfo, getpid(), thread_id(), details.si_signo, &details);
}

// A core file then shows the fault and not us.
void die_of(siginfo_t& details, ucontext_t& context) {
    write_signal_record(details, context, /*is_certain=*/true);
    set_kernel_action(details.si_signo, {});
    send_again(details, context);
}

void wait_for_scan(SharedState& shared, const ucontext_t& context) {
    Thread* const slot = this_thread.slot;
    if (slot == nullptr) return;
    // A thread that has not yet left this handler after the last scan is still where it was then.
    if (const std::uintptr_t stack = mpl::stack_pointer(context);
        !is_on_own_stack(stack) && !mpl::is_on_stack(stack, context.uc_stack)) {
        mpl::copy_registers(context, slot->registers.data(), sizeof slot->registers);
        slot->stack_pointer = stack - kRedZoneBytes;
    }
    slot->is_waiting = true;
    while (shared.is_scanning != 0) syscall(SYS_futex, &shared.is_scanning, FUTEX_WAIT, 1, nullptr);
}

void answer_monitor(SharedState& shared, ThreadRequest request, const ucontext_t& context) {
    request == ThreadRequest::WaitForScan ? wait_for_scan(shared, context) : answer_stack_request(shared);
}

// Deals with a signal that the program would not have had alone. After a fault of ours it does not return.
bool takes_own_signal(const siginfo_t& details, const ucontext_t& context) {
    const int signal = details.si_signo;
    const bool is_our_fault =
        (kBadAccesses & set_of(signal)) != 0 && details.si_code > 0 && this_thread.recovery != nullptr;
    const bool is_request =
        signal == request_signal() && details.si_code == SI_QUEUE && details.si_pid == this_process.monitor_id;
    if (!is_our_fault && !is_request) return false;

    if (dispositions[signal].action.has(SA_RESETHAND)) install(signal);
    if (is_our_fault) {
        exchange_signal_mask(set_of(context.uc_sigmask));
        siglongjmp(*this_thread.recovery, 1);
    }
    if (SharedState* const shared = own_shared_state())
        answer_monitor(*shared, static_cast<ThreadRequest>(details.si_value.sival_int), context);
    return true;
}

// The job's launcher or its user wants a report, and the job goes on. The program's own processes are in our group.
bool is_inquiry(const siginfo_t& details) {
    return details.si_signo == SIGUSR1 && details.si_code == SI_USER &&
           (details.si_pid == this_process.supervisor_id ||
            syscall(SYS_getpgid, details.si_pid) != syscall(SYS_getpgid, 0));
}

void on_default_action(int /*signal*/, siginfo_t* details, void* raw_context) {
    const int saved_errno = errno;
    auto& context = *static_cast<ucontext_t*>(raw_context);
    if (!takes_own_signal(*details, context) && !is_inquiry(*details)) die_of(*details, context);
    errno = saved_errno;
}

// Says whether the program's handler is to run now.
bool prepare_for_handler(siginfo_t& details, ucontext_t& context, const KernelAction& action, bool has_left_stack) {
    const int signal = details.si_signo;
    if (takes_own_signal(details, context)) return false;
    const bool is_on_wrong_stack =
        has_left_stack && (!action.has(SA_ONSTACK) || context.uc_stack.ss_sp == this_thread.signal_stack);
    if (signal == SIGSEGV && is_on_wrong_stack && !mpl::has_room_for_signal(context)) {
        die_of(details, context);
        return false;
    }
    if (has_left_stack && !action.has(SA_ONSTACK)) {
        awaits_overflow = false;
        install(signal);
        send_again(details, context);
        return false;
    }
    if (action.has(SA_RESETHAND)) {
        dispositions[signal].action.handler = nullptr;
        install(signal);
    }
    // The handler may end the process in a way that we do not see, as abort does once the handler has returned.
    if (signal == SIGABRT || ((kFaults & set_of(signal)) != 0 && handled_faults < kMostHandledFaultsRecorded)) {
        ++handled_faults;
        write_signal_record(details, context, /*is_certain=*/false);
    }
    return true;
}

// A handler that has SA_ONSTACK starts with samples held back, since the program's stack may have no room for both.
void allow_samples(const KernelAction& action, const ucontext_t& context) {
    constexpr std::uintptr_t kAmpleBytes = 32 * 1024;
    constexpr SignalSet kSamples = set_of(kSamplingSignal);
    const bool is_cramped =
        context.uc_stack.ss_sp != this_thread.signal_stack &&
        mpl::is_on_stack(reinterpret_cast<std::uintptr_t>(&context), {context.uc_stack.ss_sp, 0, kAmpleBytes});
    if (action.has(SA_ONSTACK) && !is_cramped && ((action.mask | set_of(context.uc_sigmask)) & kSamples) == 0)
        syscall(SYS_rt_sigprocmask, SIG_UNBLOCK, &kSamples, nullptr, sizeof kSamples);
}

void on_program_action(int signal, siginfo_t* details, void* raw_context) {
    const int saved_errno = errno;
    auto& context = *static_cast<ucontext_t*>(raw_context);
    const KernelAction action = dispositions[signal].action;
    const bool has_left_stack = mpl::has_left_stack(context);
    // Another thread has changed the action since the kernel chose this one.
    const bool is_stale = action.is_default() || action.is_ignored();
    if (is_stale && action.is_default()) send_again(*details, context);
    const bool runs = !is_stale && prepare_for_handler(*details, context, action, has_left_stack);
    errno = saved_errno;
    if (!runs) return;
    allow_samples(action, context);
    if (has_left_stack && context.uc_stack.ss_sp == this_thread.signal_stack)
        return call_on_stack(signal, details, &context, action.handler, mpl::stack_pointer(context) - kRedZoneBytes);
    action.handler(signal, details, &context);
}

}  // namespace

void start_handling_signals(const KernelAction& model, bool is_recorded) {
    action_model = model;
    always_handled = is_recorded ? kFaults | set_of(request_signal()) : 0;
    handled_by_default = is_recorded ? kReported | always_handled : set_of(SIGUSR1);
}

KernelAction own_action(SignalHandler handler) {
    return {handler, action_model.flags | SA_SIGINFO | SA_ONSTACK | SA_RESTART, action_model.restorer, kAllSignals};
}

void answer_stack_request(SharedState& shared) {
    if (shared.asked_thread == 0) return;
    if (pid_t thread = thread_id(); !shared.asked_thread.compare_exchange_strong(thread, -thread)) return;
    run_on_own_stack([](void* trace) { record_trace(*static_cast<Trace*>(trace), true); }, &shared.answer);
    shared.asked_thread = 0;
}

bool is_reported(int signal) { return (kReported & set_of(signal)) != 0 && signal != SIGUSR1; }

void adopt_action(int signal, bool acts_as_default) {
    const KernelAction action = kernel_action(signal);
    if (program_action(signal, reinterpret_cast<void*>(action.handler)) != nullptr) return;
    dispositions[signal] = {action, acts_as_default};
    if (!action.is_default() || (handled_by_default & set_of(signal)) != 0) install(signal);
}

const KernelAction* program_action(int signal, const void* handler) {
    const bool is_ours =
        handler == reinterpret_cast<void*>(on_default_action) || handler == reinterpret_cast<void*>(on_program_action);
    return is_ours ? &dispositions[signal].action : nullptr;
}

}  // namespace mc::native
