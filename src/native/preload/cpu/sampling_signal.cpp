#include "native/preload/cpu/sampling_signal.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <ctime>

#include "native/preload/cpu/interrupted_stack.hpp"
#include "native/preload/cpu/openmp_wait.hpp"
#include "native/preload/cpu/sample_tree.hpp"
#include "native/preload/python/frames.hpp"
#include "native/preload/signal_safe/handlers.hpp"
#include "native/preload/signal_safe/signal_stack.hpp"
#include "native/preload/signal_safe/state.hpp"
#include "native/protocol/signals.hpp"

namespace mc::native {
namespace {

// A thread's first samples come at every tick of the kernel's clock, for the sake of short runs, and later ones less
// often. Those periods are no round numbers, so that a program's own cycle does not keep in step with them.
constexpr std::array<std::uint64_t, 2> kLaterPeriodsNs{10'618'000, 20'618'000};
constexpr std::uint64_t kPeriodsBeforeNext = 256;

std::atomic<SignalHandler> displaced_handler = nullptr;

struct Sample {
    const ucontext_t& context;
    CpuRecords& records;
    Thread& thread;
    std::uint64_t time_ns;
};

void add_sample(const Sample& sample, std::uint32_t root, std::span<const SampledFrame> native) {
    python::MixedStack<SampledFrame> mixed;
    SampleTree(sample.records).add(root, mixed.of(native), sample.time_ns);
}

void record_stack(void* data) {
    const Sample& sample = *static_cast<Sample*>(data);
    const InterruptedStack stack(sample.context, sample.thread.stack_top);
    survives([&] {
        if (const auto callers = callers_of_openmp_wait(stack.frames()))
            return add_sample(sample, CpuRecords::kOpenMpRoot, *callers);
        add_sample(sample, CpuRecords::kWorkRoot, stack.frames());
        sample.thread.cpu.work_ns += sample.time_ns;
        sample.records.work_ns += sample.time_ns;
    });
}

void take_sample(SharedState& shared, Thread& thread, const siginfo_t& details, const ucontext_t& context) {
    CpuThreadRecord& timing = thread.cpu;
    Sample sample{context, shared.cpu, thread, timing.period_ns * (std::uint64_t{1} + details.si_overrun)};
    if (!thread.is_of_mpi && thread.mpi_calls % 2 == 0) run_on_own_stack(record_stack, &sample);
    shared.cpu.sampled_ns += sample.time_ns;
    timing.sampled_ns += sample.time_ns;
    const auto* const longer = std::ranges::upper_bound(kLaterPeriodsNs, timing.period_ns);
    if (longer != kLaterPeriodsNs.end() && timing.sampled_ns >= kPeriodsBeforeNext * timing.period_ns)
        set_sampling_period(timing, *longer, *longer);
    answer_stack_request(shared);
}

void pass_on(siginfo_t* details, void* context) {
    const KernelAction displaced{displaced_handler, 0, nullptr, 0};
    if (displaced.is_ignored()) return;
    if (!displaced.is_default()) return displaced.handler(kSamplingSignal, details, context);
    set_kernel_action(kSamplingSignal, {});
    syscall(SYS_tgkill, getpid(), thread_id(), kSamplingSignal);
}

void on_sampling_signal(int /*signal*/, siginfo_t* details, void* context) {
    const int saved_errno = errno;
    if (details->si_code != SI_TIMER) {
        pass_on(details, context);
    } else if (shared_state() != nullptr && this_thread.slot != nullptr) {
        take_sample(*shared_state(), *this_thread.slot, *details, *static_cast<ucontext_t*>(context));
    }
    errno = saved_errno;
}

}  // namespace

void take_sampling_signal() {
    const SignalHandler current = kernel_action(kSamplingSignal).handler;
    if (current == on_sampling_signal) return;
    displaced_handler = current;
    set_kernel_action(kSamplingSignal, own_action(on_sampling_signal));
}

void set_sampling_period(CpuThreadRecord& thread, std::uint64_t first_ns, std::uint64_t period_ns) {
    const itimerspec times{{0, static_cast<long>(period_ns)}, {0, static_cast<long>(first_ns)}};
    thread.period_ns = period_ns;
    syscall(SYS_timer_settime, thread.timer, 0, &times, nullptr);
}

}  // namespace mc::native
