#include "supervisor/signal_safe/handlers.hpp"

#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "mpl/signal_safe/registers.hpp"
#include "mpl/signal_safe/sockets.hpp"
#include "mpl/signal_safe/thread_id.hpp"
#include "supervisor/signal_safe/stack_recorder.hpp"
#include "supervisor/signal_safe/topics.hpp"

namespace mc::supervisor {
namespace {

sockaddr_un supervisor_address;
pid_t supervised_process;  // A child that it forks inherits the handlers, but is no rank.

std::atomic<bool> has_abort_message;
std::atomic<pid_t> crashed_thread;
CrashNote crash_note;
StackRecorder crash_recorder;

// Made only when it is needed, so a program that closes every descriptor cannot take it away.
int connect_to_supervisor() {
    if (getpid() != supervised_process) return -1;
    int link = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (link < 0 && errno == EMFILE && close(STDIN_FILENO) == 0) link = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (mpl::connect_to(link, supervisor_address)) return link;
    close(link);
    return -1;
}

void die_by(int signal) {
    struct sigaction action {};
    action.sa_handler = SIG_DFL;
    sigaction(signal, &action, nullptr);
    raise(signal);
}

void fill_in_note(const siginfo_t& info, const ucontext_t& context) {
    crash_note.signal = info.si_signo;
    crash_note.code = info.si_code;
    crash_note.sender = mpl::sender_of(info);
    crash_note.address = mpl::fault_address(info);
    crash_note.is_stack_overflow = mpl::is_stack_overflow(info, context);
}

void send_message(int link, Topic topic, const void* body, std::uint64_t size) {
    mpl::send_framed(link, static_cast<std::uint64_t>(topic), body, size);
}

// The note goes first, so that the job ends even if the unwinder never does.
void report_crash(const siginfo_t& info, ucontext_t& context) noexcept {
    const int link = connect_to_supervisor();
    fill_in_note(info, context);
    send_message(link, Topic::Crashed, &crash_note, sizeof crash_note);

    const mpl::SavedRegisters saved(context);
    if (!crash_note.is_stack_overflow) mpl::undo_wild_call(info, context);
    crash_recorder.record();
    send_message(link, Topic::Unwound, crash_recorder.stack().data(), crash_recorder.stack().size_bytes());

    char nothing = 0;
    mpl::receive_bytes(link, &nothing, 1);
}

// The thread is held here, so that the process lives on: its watchdog can still answer, and its peers meet no error.
void on_fatal_signal(int signal, siginfo_t* info, void* context) {
    if (signal == SIGSEGV || signal == SIGBUS) crash_recorder.escape_if_recording();
    pid_t first = 0;
    if (getpid() == supervised_process && crashed_thread.compare_exchange_strong(first, mpl::thread_id()))
        report_crash(*info, *static_cast<ucontext_t*>(context));
    while (first != 0 && first != mpl::thread_id()) pause();
    die_by(signal);
}

// The supervisor will stop the process once it has been asked where it is.
void on_termination_signal(int signal) {
    const int saved_errno = errno;
    const int link = connect_to_supervisor();
    if (link < 0) die_by(signal);
    send_message(link, Topic::Terminated, &signal, sizeof signal);
    close(link);
    errno = saved_errno;
}

bool has_default_action(int signal) {
    struct sigaction action {};
    return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL;
}

}  // namespace

void set_supervisor_name(const char* name) {
    supervisor_address = mpl::abstract_address(name);
    supervised_process = getpid();
}

void catch_signals() {
    if (supervised_process == 0) return;
    StackRecorder::prepare();

    struct sigaction fatal {};
    fatal.sa_sigaction = on_fatal_signal;
    fatal.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) sigaction(signal, &fatal, nullptr);
    for (const int signal : {SIGQUIT, SIGTRAP, SIGSYS, SIGXCPU})
        if (has_default_action(signal)) sigaction(signal, &fatal, nullptr);

    struct sigaction termination {};
    termination.sa_handler = on_termination_signal;
    termination.sa_flags = SA_RESTART | SA_ONSTACK;
    for (const int signal : {SIGTERM, SIGINT})
        if (has_default_action(signal)) sigaction(signal, &termination, nullptr);
}

void use_signal_stack(void* memory) {
    const stack_t stack{.ss_sp = memory, .ss_flags = 0, .ss_size = kSignalStackBytes};
    sigaltstack(&stack, nullptr);
}

bool has_main_thread_crashed() { return crashed_thread == getpid(); }

void set_abort_message(const char* text, std::size_t size) {
    if (has_abort_message.exchange(true)) return;
    std::memcpy(crash_note.abort_message.data(), text, std::min(size, crash_note.abort_message.size() - 1));
}

}  // namespace mc::supervisor
