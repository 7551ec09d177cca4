#include "native/preload/cpu/timers.hpp"

#include <pthread.h>
#include <sys/resource.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <ctime>

#include "native/preload/cpu/sampling_signal.hpp"
#include "native/preload/signal_safe/crash_record.hpp"
#include "native/preload/signal_safe/kernel_signals.hpp"
#include "native/preload/tracker/threads.hpp"
#include "native/protocol/signals.hpp"

namespace mc::native {
namespace {

pthread_key_t ending_key;  // Its destructor runs however a thread ends.
clockid_t sampled_clock;
std::uint64_t tick_ns;

// Note [No interrupted calls]
// A kernel with CONFIG_POSIX_CPU_TIMERS_TASK_WORK sends a CPU timer's signal as the thread returns to user mode. Any
// other sends it from the tick, which may fall in a system call that is about to sleep and then fails with EINTR. There
// the timer goes by user time alone, which only a tick in user mode advances.
clockid_t clock_that_interrupts_no_call() {
    constexpr clockid_t kThreadUserTime = -3;  // The kernel's CPUCLOCK_VIRT of the calling thread.
#if defined(__x86_64__)
    const char* const first_with_task_work = "5.10";
#elif defined(__aarch64__)
    const char* const first_with_task_work = "6.1";
#else
    const char* const first_with_task_work = nullptr;
#endif
    utsname system{};
    const bool has_task_work = first_with_task_work != nullptr && syscall(SYS_uname, &system) == 0 &&
                               strverscmp(system.release, first_with_task_work) >= 0;
    return has_task_work ? CLOCK_THREAD_CPUTIME_ID : kThreadUserTime;
}

// In whole microseconds, as all of a profile's times are.
std::uint64_t kernel_tick_ns() {
    timespec tick{};
    clock_getres(CLOCK_MONOTONIC_COARSE, &tick);
    return std::clamp<std::uint64_t>(tick.tv_nsec / 1000 * 1000, 1'000'000, 10'000'000);
}

// Each timer takes one of the user's queued signals, and the program must not run short of those.
bool may_add_timer(const CpuRecords& records) {
    constexpr rlim_t kLeastLimit = 1024;
    rlimit queued{};
    return getrlimit(RLIMIT_SIGPENDING, &queued) == 0 && queued.rlim_cur >= kLeastLimit &&
           records.timers < queued.rlim_cur / 16;
}

// The kernel's frame takes 3.5 kB with AVX-512. It grants a thread AMX only if its stack has room for that.
bool has_room_for_samples(const stack_t& stack) {
    constexpr std::size_t kLeastBytes = 6 * 1024;
    return (stack.ss_flags & SS_DISABLE) != 0 || stack.ss_size >= kLeastBytes;
}

stack_t current_signal_stack() {
    stack_t stack{};
    syscall(SYS_sigaltstack, nullptr, &stack);
    return stack;
}

void delete_timer(CpuThreadRecord& thread) {
    if (!thread.is_sampled.exchange(false)) return;
    syscall(SYS_timer_delete, thread.timer);
    --shared_state()->cpu.timers;
}

// In the child of a fork, the timer's number may be that of one of the program's.
void stop_own_timer() {
    if (own_shared_state() != nullptr && this_thread.slot != nullptr) delete_timer(this_thread.slot->cpu);
}

void start_timer(Thread& slot) {
    CpuRecords& records = shared_state()->cpu;
    delete_timer(slot.cpu);  // Of a thread that took the slot after its destructors had run.
    slot.cpu.work_ns = slot.cpu.sampled_ns = 0;
    take_sampling_signal();

    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = kSamplingSignal;
    event._sigev_un._tid = slot.id;
    if (!may_add_timer(records) || !has_room_for_samples(current_signal_stack()) ||
        pthread_setspecific(ending_key, &slot) != 0 ||
        syscall(SYS_timer_create, sampled_clock, &event, &slot.cpu.timer) != 0) {
        records.has_unsampled_threads = true;
        return;
    }
    ++records.timers;
    slot.cpu.is_sampled = true;
    // The first tick that meets the thread counts in full, so threads that live for less than one add up without bias.
    set_sampling_period(slot.cpu, 1, tick_ns);
}

}  // namespace

void start_sampling_cpu() {
    if (pthread_key_create(&ending_key, [](void* /*slot*/) { stop_own_timer(); }) != 0) return;
    sampled_clock = clock_that_interrupts_no_call();
    tick_ns = kernel_tick_ns();
    on_slot_taken = start_timer;
    if (this_thread.slot != nullptr) start_timer(*this_thread.slot);
}

void after_starting_thread() {
    if (on_slot_taken != nullptr && shared_state() != nullptr) take_sampling_signal();
}

void before_changing_signal_stack(const stack_t& stack) {
    if (has_room_for_samples(stack) || own_shared_state() == nullptr) return;
    stop_own_timer();
    shared_state()->cpu.has_unsampled_threads = true;
}

void after_main() {
    const auto address = reinterpret_cast<std::uintptr_t>(current_signal_stack().ss_sp);
    const auto here = reinterpret_cast<std::uintptr_t>(&address);
    constexpr std::uintptr_t kLargestFrame = std::uintptr_t{1} << 26;
    if (here - address < kLargestFrame) stop_own_timer();
}

}  // namespace mc::native
