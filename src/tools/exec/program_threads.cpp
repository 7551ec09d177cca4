#include "tools/exec/program_threads.hpp"

#include <algorithm>
#include <thread>

#include "native/signal_safe/channel.hpp"
#include "tools/exec/proc_files.hpp"

namespace mc::tools {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::seconds kTimeToStop(2);

std::vector<native::Thread*> live_threads(pid_t process, SharedLedger& ledger) {
    std::vector<native::Thread*> threads;
    for (native::Thread& thread : ledger.threads())
        if (task_status(process, thread.id).is_alive()) threads.push_back(&thread);
    return threads;
}

bool ask(pid_t process, pid_t thread, native::Question question) {
    siginfo_t details{};
    details.si_signo = native::question_signal();
    details.si_code = SI_QUEUE;
    details.si_pid = ::getpid();
    details.si_value.sival_int = static_cast<int>(question);
    return !blocks_signal(process, thread, details.si_signo) &&
           ::syscall(SYS_rt_tgsigqueueinfo, process, thread, details.si_signo, &details) == 0;
}

bool comes_true(census::Deadline deadline, auto&& condition) {
    while (!condition() && steady_clock::now() < deadline) std::this_thread::sleep_for(std::chrono::microseconds(200));
    return condition();
}

}  // namespace

void for_each_stack(pid_t process, SharedLedger& ledger, pid_t except, census::Deadline deadline,
                    const std::function<void(const native::Trace&)>& visit) {
    std::atomic<pid_t>& asked = ledger->asked_thread;
    for (const native::Thread* const thread : live_threads(process, ledger)) {
        pid_t id = thread->id;
        if (id == except || thread->is_of_mpi || asked < 0) continue;  // A late answer may be under way.
        asked = id;
        if (ask(process, id, native::Question::RecordStack))
            comes_true(deadline, [&] { return asked == 0 || ledger->omen.writer == id; });
        if (!asked.compare_exchange_strong(id, 0) && id == 0) visit(ledger->answer);
    }
}

std::vector<native::Thread*> stop_threads(pid_t process, SharedLedger& ledger) {
    std::vector<native::Thread*> threads = live_threads(process, ledger);
    std::vector<const native::Thread*> asked;
    for (native::Thread* const thread : threads) {
        if (thread->id == ledger->scanning_thread) continue;
        const std::optional<Sleep> sleep = sleep_of(process, thread->id);
        thread->is_waiting = false;
        if ((!sleep || sleep->is_on_lock) && ask(process, thread->id, native::Question::WaitForScan)) {
            asked.push_back(thread);
        } else {
            thread->stack_pointer = sleep ? sleep->stack_pointer : 0;
            thread->registers = {};
        }
    }
    comes_true(steady_clock::now() + kTimeToStop, [&] {
        return std::ranges::all_of(asked, [&](const native::Thread* thread) {
            return thread->is_waiting || !task_status(process, thread->id).is_alive();
        });
    });
    return threads;
}

std::optional<census::Blockage> blockage_of(pid_t process, SharedLedger& ledger) {
    bool is_in_mpi = false;
    bool are_all_locked = true;
    std::uint64_t activity = 0;
    for (const native::Thread& thread : ledger.threads()) {
        if (thread.is_of_mpi) continue;
        const TaskStatus status = task_status(process, thread.id);
        if (!status.is_alive()) continue;
        const std::uint64_t calls = thread.mpi_calls;
        activity = activity * 31 + calls + (calls % 2 == 0 ? status.cpu_ticks : 0);
        is_in_mpi = is_in_mpi || calls % 2 != 0;
        if (is_in_mpi || !are_all_locked) continue;
        const std::optional<Sleep> sleep = status.state == 'S' ? sleep_of(process, thread.id) : std::nullopt;
        are_all_locked = sleep && sleep->is_on_lock;
    }
    if (!is_in_mpi && !are_all_locked) return std::nullopt;
    return census::Blockage{is_in_mpi ? "an MPI call" : "a lock", activity};
}

}  // namespace mc::tools
