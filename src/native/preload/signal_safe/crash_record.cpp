#include "native/preload/signal_safe/crash_record.hpp"

#include <algorithm>

#include "mpl/signal_safe/registers.hpp"
#include "mpl/signal_safe/stack_walk.hpp"
#include "native/preload/signal_safe/connection.hpp"
#include "native/preload/signal_safe/signal_stack.hpp"
#include "native/preload/signal_safe/state.hpp"

namespace mc::native {
namespace {

void add_to_trace(Trace& trace, std::uintptr_t address) {
    if (trace.depth == Trace::kCapacity) {
        constexpr std::size_t kQuarter = Trace::kCapacity / 4;
        std::copy_n(trace.addresses.begin() + 3 * kQuarter, kQuarter, trace.addresses.begin() + 2 * kQuarter);
        trace.depth = 3 * kQuarter;
        trace.omitted += kQuarter;
    }
    trace.addresses[trace.depth] = address;
    ++trace.depth;
}

void describe_signal(CrashRecord& crash, const siginfo_t& details, ucontext_t& context) {
    crash.signal_code = details.si_code;
    crash.sender = mpl::sender_of(details);
    crash.fault_address = mpl::fault_address(details);
    crash.is_stack_overflow = mpl::is_stack_overflow(details, context);
    {
        const mpl::SavedRegisters saved(context);
        survives([&] { mpl::undo_wild_call(details, context); });
        record_trace(crash.trace, true);
    }

    if (details.si_signo != SIGABRT) return;
    survives([&] {
        // The C library's record is its size, as an int, and then the text.
        if (this_process.abort_message != nullptr && *this_process.abort_message != nullptr)
            std::strncpy(crash.message.data(), *this_process.abort_message + sizeof(int), crash.message.size() - 1);
        if (this_process.describe_exception != nullptr) this_process.describe_exception(crash);
    });
}

// Of threads that fail together, one writes. The others wait for it, or their deaths would cut it short.
bool becomes_writer(CrashRecord& crash, pid_t thread) {
    if (pid_t writer = 0; crash.writer.compare_exchange_strong(writer, thread)) return true;
    constexpr timespec kPause{0, 1'000'000};
    for (int pauses = 0; pauses < 5000 && crash.writer != thread && crash.writer != 0; ++pauses)
        syscall(SYS_nanosleep, &kPause, nullptr);
    return false;
}

void fill_crash_record(CrashRecord::Kind kind, int number, auto&& describe) {
    SharedState* const shared = own_shared_state();
    if (shared == nullptr) return;
    auto fill = [&, &crash = shared->crash] {
        if (!becomes_writer(crash, thread_id())) return;
        crash.kind = kind;
        crash.thread = crash.writer;
        crash.number = number;
        crash.message[0] = crash.exception_type[0] = '\0';
        crash.throw_depth = 0;
        describe(crash);
        const Connection call(Call::Crashing);
        crash.writer = 0;
    };
    const int saved_errno = errno;
    run_on_own_stack([](void* work) { (*static_cast<decltype(fill)*>(work))(); }, &fill);
    errno = saved_errno;
}

}  // namespace

SharedState* own_shared_state() { return this_process.id == getpid() ? shared_state() : nullptr; }

void record_trace(Trace& trace, bool is_in_handler) {
    trace.depth = 0;
    trace.omitted = 0;
    survives([&] {
        mpl::walk_stack(is_in_handler ? mpl::WalkStart::InterruptedFrame : mpl::WalkStart::Here,
                        [&](std::uintptr_t address) {
                            add_to_trace(trace, address);
                            return true;
                        });
    });
    trace.python_depth = this_process.python_frames != nullptr ? this_process.python_frames(trace.python).size() : 0;
}

void write_crash_record(CrashRecord::Kind kind, int number) {
    fill_crash_record(kind, number, [](CrashRecord& crash) { record_trace(crash.trace, false); });
}

void write_crash_record(CrashRecord::Kind kind, int number, void (*describe)(CrashRecord&, const void*),
                        const void* data) {
    fill_crash_record(kind, number, [&](CrashRecord& crash) { describe(crash, data); });
}

void write_signal_record(const siginfo_t& details, ucontext_t& context, bool is_certain) {
    fill_crash_record(CrashRecord::Kind::Signal, details.si_signo, [&](CrashRecord& crash) {
        crash.is_certain = is_certain;
        describe_signal(crash, details, context);
    });
}

}  // namespace mc::native
