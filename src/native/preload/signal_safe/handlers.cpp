#include "native/preload/signal_safe/handlers.hpp"

#include <linux/futex.h>
#include <ucontext.h>
#include <unwind.h>

#include <algorithm>

#include "native/preload/signal_safe/state.hpp"
#include "native/protocol/control_socket.hpp"

namespace mc::native {
namespace {

constexpr std::uintptr_t kRedZoneBytes = 128;
constexpr std::uintptr_t kLargestFrameBytes = std::uintptr_t{1} << 16;

std::array<struct sigaction, NSIG> program_actions;

pid_t thread_id() { return static_cast<pid_t>(syscall(SYS_gettid)); }

SharedState* own_shared_state() { return this_process.id == getpid() ? this_process.shared : nullptr; }

std::uintptr_t stack_pointer(const ucontext_t& context) {
#if defined(__x86_64__)
    return static_cast<std::uintptr_t>(context.uc_mcontext.gregs[REG_RSP]);
#elif defined(__aarch64__)
    return context.uc_mcontext.sp;
#else
    return reinterpret_cast<std::uintptr_t>(&context);
#endif
}

// After a call through a wild pointer there is no code to unwind from, so the context is made to look like its caller.
void undo_wild_call([[maybe_unused]] ucontext_t& context, [[maybe_unused]] const siginfo_t& details) {
#if defined(__x86_64__)
    greg_t* const registers = context.uc_mcontext.gregs;
    if (details.si_signo != SIGSEGV || registers[REG_RIP] != reinterpret_cast<greg_t>(details.si_addr)) return;
    registers[REG_RIP] = *reinterpret_cast<greg_t*>(registers[REG_RSP]) - 1;
    registers[REG_RSP] += sizeof(greg_t);
#endif
}

struct Tracing {
    Trace& trace;
    bool is_before_signal;  // Still among the handler's own frames.
};

_Unwind_Reason_Code add_to_trace(_Unwind_Context* frame, void* data) {
    auto& [trace, is_before_signal] = *static_cast<Tracing*>(data);
    int was_interrupted = 0;
    const std::uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
    is_before_signal = is_before_signal && was_interrupted == 0;
    if (is_before_signal || address == 0) return _URC_NO_REASON;
    if (trace.depth == Trace::kCapacity) {
        constexpr std::size_t kQuarter = Trace::kCapacity / 4;
        std::copy_n(trace.addresses.begin() + 3 * kQuarter, kQuarter, trace.addresses.begin() + 2 * kQuarter);
        trace.depth = 3 * kQuarter;
        trace.omitted += kQuarter;
    }
    trace.addresses[trace.depth] = was_interrupted != 0 ? address : address - 1;
    ++trace.depth;
    return _URC_NO_REASON;
}

// A smashed stack gives the frames that came before the damage.
void record_trace(Trace& trace, bool is_in_handler) {
    trace.depth = 0;
    trace.omitted = 0;
    Tracing tracing{trace, is_in_handler};
    survives([&] { _Unwind_Backtrace(add_to_trace, &tracing); });
}

// A fault cannot be ignored.
bool is_fatal(const siginfo_t& details) {
    const sighandler_t handler = program_actions[details.si_signo].sa_handler;
    return handler == SIG_DFL || (handler == SIG_IGN && details.si_code > 0);
}

void describe_signal(CrashRecord& crash, const siginfo_t& details, ucontext_t& context) {
    crash.signal_code = details.si_code;
    crash.sender = details.si_code <= 0 && details.si_pid != getpid() ? details.si_pid : 0;
    crash.is_certain = is_fatal(details);
    crash.fault_address = details.si_code > 0 ? reinterpret_cast<std::uintptr_t>(details.si_addr) : 0;
    const std::uintptr_t stack = stack_pointer(context);
    crash.is_stack_overflow = details.si_signo == SIGSEGV && crash.fault_address + kRedZoneBytes >= stack &&
                              crash.fault_address < stack + kLargestFrameBytes;

    const mcontext_t registers = context.uc_mcontext;
    survives([&] { undo_wild_call(context, details); });
    record_trace(crash.trace, true);
    context.uc_mcontext = registers;

    if (details.si_signo != SIGABRT) return;
    survives([&] {
        // The C library's record is its size, as an int, and then the text.
        if (this_process.abort_message != nullptr && *this_process.abort_message != nullptr)
            std::strncpy(crash.message.data(), *this_process.abort_message + sizeof(int), crash.message.size() - 1);
        if (this_process.describe_exception != nullptr) this_process.describe_exception(crash);
    });
}

// Of threads that fail together, one writes. The others wait for it, or their deaths would cut it short.
void fill_crash_record(CrashRecord::Kind kind, int number, auto&& describe) {
    SharedState* const shared = own_shared_state();
    if (shared == nullptr) return;
    CrashRecord& crash = shared->crash;
    const pid_t thread = thread_id();
    if (pid_t writer = 0; !crash.writer.compare_exchange_strong(writer, thread)) {
        constexpr timespec kPause{0, 1'000'000};
        for (int pauses = 0; pauses < 5000 && writer != thread && crash.writer != 0; ++pauses)
            syscall(SYS_nanosleep, &kPause, nullptr);
        return;
    }
    crash.kind = kind;
    crash.thread = thread;
    crash.number = number;
    crash.message[0] = crash.exception_type[0] = '\0';
    crash.throw_depth = 0;
    describe(crash);
    const Connection call(this_process.monitor.data(), Call::Crashing);
    crash.writer = 0;
}

// The signal comes again once this handler returns, so that a core file shows the fault and not us.
void die_of(int signal) {
    const std::array<std::uintptr_t, 4> default_action{};
    syscall(SYS_rt_sigaction, signal, default_action.data(), nullptr, NSIG / 8);
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, signal);
    syscall(SYS_rt_sigprocmask, SIG_BLOCK, &blocked, nullptr, NSIG / 8);
    syscall(SYS_tgkill, getpid(), thread_id(), signal);
}

void pass_to_program(int signal, siginfo_t* details, void* context) {
    struct sigaction action = program_actions[signal];
    if (is_fatal(*details)) return die_of(signal);
    if (action.sa_handler == SIG_IGN) return;

    if ((action.sa_flags & SA_RESETHAND) != 0) program_actions[signal].sa_handler = SIG_DFL;
    if ((action.sa_flags & SA_NODEFER) == 0) sigaddset(&action.sa_mask, signal);
    syscall(SYS_rt_sigprocmask, SIG_BLOCK, &action.sa_mask, nullptr, NSIG / 8);
    if ((action.sa_flags & SA_SIGINFO) != 0) return action.sa_sigaction(signal, details, context);
    action.sa_handler(signal);
}

void wait_for_scan(SharedState& shared, const ucontext_t& context) {
    Thread* const slot = this_thread.slot;
    if (slot == nullptr) return;
    // A thread that has not yet left this handler after the last scan is still where it was then.
    const std::uintptr_t stack = stack_pointer(context);
    if (stack - reinterpret_cast<std::uintptr_t>(context.uc_stack.ss_sp) >= context.uc_stack.ss_size) {
        std::memcpy(slot->registers.data(), &context.uc_mcontext,
                    std::min(sizeof slot->registers, sizeof context.uc_mcontext));
        slot->stack_pointer = stack - kRedZoneBytes;
    }
    slot->is_waiting = true;
    while (shared.is_scanning != 0) syscall(SYS_futex, &shared.is_scanning, FUTEX_WAIT, 1, nullptr);
}

}  // namespace

struct sigaction& program_action(int signal) {
    return program_actions[signal];
}

void on_fatal_signal(int signal, siginfo_t* details, void* context) {
    const bool is_bad_access = (signal == SIGSEGV || signal == SIGBUS) && details->si_code > 0;
    if (is_bad_access && this_thread.recovery != nullptr) siglongjmp(*this_thread.recovery, 1);
    const int saved_errno = errno;
    fill_crash_record(CrashRecord::Kind::Signal, signal, [&](CrashRecord& crash) {
        describe_signal(crash, *details, *static_cast<ucontext_t*>(context));
    });
    errno = saved_errno;
    pass_to_program(signal, details, context);
}

void on_thread_request(int signal, siginfo_t* details, void* context) {
    SharedState* const shared = own_shared_state();
    if (shared == nullptr || details->si_code != SI_QUEUE || details->si_pid != shared->settings.monitor)
        return pass_to_program(signal, details, context);
    const int saved_errno = errno;
    if (static_cast<ThreadRequest>(details->si_value.sival_int) == ThreadRequest::WaitForScan) {
        wait_for_scan(*shared, *static_cast<ucontext_t*>(context));
    } else if (pid_t thread = thread_id(); shared->asked_thread.compare_exchange_strong(thread, -thread)) {
        record_trace(shared->answer, true);
        shared->asked_thread = 0;
    }
    errno = saved_errno;
}

void write_crash_record(CrashRecord::Kind kind, int number) {
    fill_crash_record(kind, number, [](CrashRecord& crash) { record_trace(crash.trace, false); });
}

}  // namespace mc::native
