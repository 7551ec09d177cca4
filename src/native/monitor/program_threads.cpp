#include "native/monitor/program_threads.hpp"

#include <algorithm>
#include <thread>

#include "mpl/proc_files.hpp"
#include "native/monitor/mpi_threads.hpp"
#include "native/protocol/signals.hpp"

namespace mc::native {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::seconds kTimeToStop(2);

std::vector<Thread*> live_threads(pid_t process, SharedMemory& shared) {
    std::vector<Thread*> threads;
    for (Thread* const thread : shared.threads())
        if (thread->id > 0 && mpl::task_status(process, thread->id).is_alive()) threads.push_back(thread);
    return threads;
}

void wait_until(supervisor::Deadline deadline, auto&& condition) {
    while (!condition() && steady_clock::now() < deadline) std::this_thread::sleep_for(std::chrono::microseconds(200));
}

// Whether the program lets the thread take the request. No program blocks the sampling signal, so a thread that does is
// in a handler of ours, where a busy host often preempts it.
bool takes_requests(pid_t process, pid_t thread, supervisor::Deadline deadline) {
    bool is_allowed = false;
    wait_until(deadline, [&] {
        // The state comes first, or a thread could leave the handler and fall asleep between the two readings.
        const bool is_running = mpl::task_status(process, thread).state == 'R';
        const auto blocks = [mask = mpl::blocked_signals_of(process, thread)](int signal) {
            return (mask >> (signal - 1) & 1U) != 0;
        };
        is_allowed = !blocks(request_signal());
        return is_allowed || !is_running || !blocks(kSamplingSignal);
    });
    return is_allowed;
}

bool ask(pid_t process, pid_t thread, ThreadRequest request, supervisor::Deadline deadline) {
    siginfo_t details{};
    details.si_signo = request_signal();
    details.si_code = SI_QUEUE;
    details.si_pid = ::getpid();
    details.si_value.sival_int = static_cast<int>(request);
    return takes_requests(process, thread, deadline) &&
           ::syscall(SYS_rt_tgsigqueueinfo, process, thread, details.si_signo, &details) == 0;
}

// It rises while the thread computes, but not while it spins in OpenMP. CPU time that no sample explains is work.
std::uint64_t work_of(const Thread& thread, const mpl::TaskStatus& status) {
    constexpr std::uint64_t kMostUnsampledNs = 100'000'000;
    const bool is_explained = thread.cpu.is_sampled && cpu_ns_of(status) < thread.cpu.sampled_ns + kMostUnsampledNs;
    return is_explained ? thread.cpu.work_ns.load() : status.cpu_ticks;
}

}  // namespace

void for_each_stack(pid_t process, SharedMemory& shared, pid_t except, supervisor::Deadline deadline,
                    const std::function<void(const Trace&)>& visit) {
    std::atomic<pid_t>& asked = shared->asked_thread;
    for (const Thread* const thread : live_threads(process, shared)) {
        pid_t id = thread->id;
        if (id == except || thread->is_of_mpi || asked < 0) continue;  // A late answer may be under way.
        if (const std::optional<mpl::Sleep> sleep = mpl::sleep_of(process, id); sleep && sleep->awaits_signals)
            continue;
        asked = id;
        if (ask(process, id, ThreadRequest::RecordStack, deadline))
            wait_until(deadline, [&] {
                return asked == 0 || shared->crash.writer == id || !mpl::task_status(process, id).is_alive();
            });
        if (!asked.compare_exchange_strong(id, 0) && id == 0) visit(shared->answer);
    }
}

std::vector<Thread*> stop_threads(pid_t process, SharedMemory& shared) {
    std::vector<Thread*> threads = live_threads(process, shared);
    std::vector<const Thread*> asked;
    const supervisor::Deadline deadline = steady_clock::now() + kTimeToStop;
    for (Thread* const thread : threads) {
        if (thread->id == shared->scanning_thread) continue;
        const std::optional<mpl::Sleep> sleep = mpl::sleep_of(process, thread->id);
        thread->is_waiting = false;
        if ((!sleep || sleep->is_on_lock) && ask(process, thread->id, ThreadRequest::WaitForScan, deadline)) {
            asked.push_back(thread);
        } else {
            thread->stack_pointer = sleep ? sleep->stack_pointer : 0;
            thread->registers = {};
        }
    }
    wait_until(deadline, [&] {
        return std::ranges::all_of(asked, [&](const Thread* thread) {
            return thread->is_waiting || !mpl::task_status(process, thread->id).is_alive();
        });
    });
    return threads;
}

std::optional<supervisor::BlockedState> blocked_state_of(pid_t process, SharedMemory& shared) {
    bool is_in_mpi = false;
    bool is_polling = false;
    bool are_all_locked = true;
    std::uint64_t activity = 0;
    for (const Thread* const slot : shared.threads()) {
        const Thread& thread = *slot;
        if (thread.is_of_mpi) continue;
        const mpl::TaskStatus status = mpl::task_status(process, thread.id);
        if (!status.is_alive()) continue;
        if (only_polls(thread, status, ticks_now())) {
            is_polling = true;
            activity = activity * 31 + thread.mpi.polling.since;
            continue;
        }
        const std::uint64_t calls = thread.mpi_calls;
        activity = activity * 31 + calls + (calls % 2 == 0 ? work_of(thread, status) : 0);
        is_in_mpi = is_in_mpi || calls % 2 != 0;
        if (is_in_mpi || is_polling || !are_all_locked) continue;
        const std::optional<mpl::Sleep> sleep = status.state == 'S' ? mpl::sleep_of(process, thread.id) : std::nullopt;
        are_all_locked = sleep && sleep->is_on_lock;
    }
    if (!is_in_mpi && !is_polling && !are_all_locked) return std::nullopt;
    return supervisor::BlockedState{is_in_mpi    ? "an MPI call"
                                    : is_polling ? "a loop that polls MPI"
                                                 : "a lock",
                                    activity};
}

}  // namespace mc::native
