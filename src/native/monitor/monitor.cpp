#include "native/monitor/monitor.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "census/mpi_library/mpi_library.hpp"
#include "mpl/clock.hpp"
#include "mpl/launcher.hpp"
#include "mpl/memory_limit.hpp"
#include "mpl/proc_files.hpp"
#include "mpl/standard_error.hpp"
#include "native/monitor/program_threads.hpp"
#include "native/monitor/quiet_stacks.hpp"
#include "native/monitor/relayed_reduce.hpp"
#include "supervisor/causes.hpp"
#include "supervisor/memory_shortage.hpp"
#include "supervisor/report_requests.hpp"
#include "supervisor/reporter.hpp"

namespace mc::native {
namespace {

using CrashKind = CrashRecord::Kind;

constexpr std::uint64_t kMillisecond = 1'000'000;

constexpr std::uint64_t kShutdownPeriodNs = 1500 * kMillisecond;

// Each has a segment of shared memory, of which the whole host has 4,096 by default.
constexpr std::size_t kMostProcesses = 32;

Settings settings_for(const MonitorOptions& options) {
    Settings settings{0, options.sample_interval_bytes, options.wants_retainers, {}};
    (options.library_folder + "/libmpicensus-relay.so")
        .copy(settings.relay_path.data(), settings.relay_path.size() - 1);
    return settings;
}

// A status outside MPI is no failure, and has no report. In a larger job the summary speaks for all ranks.
std::string exit_after_refusal(int status, const std::optional<Refusal>& refusal, census::Symboliser& symbols) {
    if (!refusal) return "";
    census::BacktraceNamer namer(&symbols);
    return "mpicensus: the program exited with status " + std::to_string(status) + " after it " +
           supervisor::failed_allocation_text({refusal->bytes, refusal->stack, refusal->age_ns}, namer) + "\n";
}

bool is_termination(int signal) { return signal == SIGTERM || signal == SIGINT; }

}  // namespace

Monitor::Monitor(const MonitorOptions& options, const supervisor::SupervisorOptions& job)
    : job_(job),
      start_ns_(mpl::wall_time_ns()),
      settings_(settings_for(options)),
      child_(options.program_path, options.command, options.library_folder, control_server_.name()),
      ghc_(options.read_ghc_files, job.profile_path, start_ns_) {
    watchdog_.set_program(child_.id());
    // The program has its own limits by now. We keep each of its libraries open.
    if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        ::setrlimit(RLIMIT_NOFILE, &files);
    }
}

int Monitor::run() {
    for (;;) {
        const std::uint64_t due_ns = std::min(next_census_ns_, next_sample_ns_);
        const std::uint64_t wait_ns = due_ns - std::min(due_ns, mpl::wall_time_ns());
        std::vector<pollfd> news = control_server_.interests();
        news.push_back({child_.news(), POLLIN, 0});
        ::poll(news.data(), news.size(), static_cast<int>((wait_ns + kMillisecond - 1) / kMillisecond));
        try {
            if (std::optional<IncomingCall> call = control_server_.take_call()) serve(std::move(*call));
            if (mpl::wall_time_ns() >= next_sample_ns_) sample_blocked_time();
            if (mpl::wall_time_ns() >= next_census_ns_) take_censuses();
            if (next_shutdown_check_ns_ != 0 && mpl::wall_time_ns() >= next_shutdown_check_ns_) watch_shutdown();
        } catch (const std::exception& error) {
            if (!std::exchange(has_warned_, true))
                supervisor::warn_of({std::string("the profile will be incomplete: ") + error.what()});
        }
        if (const std::optional<int> status = child_.reap(); status && !outlives_child(*status)) return end(*status);
    }
}

// A shell may die of a signal a moment before its program does, or leave that running when it exits.
bool Monitor::outlives_child(int status) {
    const Lock lock(mutex_);
    RecordedProcess* const process = rank();
    if (process == nullptr || !process->is_alive()) return false;
    next_census_ns_ = std::min(next_census_ns_, mpl::wall_time_ns() + 20 * kMillisecond);
    if (child_end_ns_ == 0) child_end_ns_ = mpl::wall_time_ns();
    return WIFSIGNALED(status) ? mpl::wall_time_ns() < child_end_ns_ + 1000 * kMillisecond : mpi_ != MpiState::Unused;
}

RecordedProcess* Monitor::rank() {
    const auto best = std::ranges::max_element(processes_, [](const auto& a, const auto& b) { return b.outranks(a); });
    return best != processes_.end() ? &*best : nullptr;
}

// They come ever less often, and never take more than a three-hundredth of the time.
void Monitor::take_censuses() {
    const Lock lock(mutex_);
    const std::uint64_t start_ns = mpl::wall_time_ns();
    const std::uint64_t start_cpu_ns = mpl::thread_cpu_time_ns();
    next_census_ns_ = start_ns + std::clamp((start_ns - start_ns_) / 30, 5 * kMillisecond, 1000 * kMillisecond);
    RecordedProcess* const chosen = rank();
    if (chosen == nullptr) return;
    if (const std::optional<std::string> warning = chosen->take_warning()) supervisor::warn_of({*warning});
    forget_ended_processes();
    rank_id_ = chosen->id();
    for (RecordedProcess& process : processes_) process.take_census();
    ghc_.note_progress(rank_id_);
    next_census_ns_ = std::max(
        next_census_ns_, start_ns + std::min(300 * (mpl::thread_cpu_time_ns() - start_cpu_ns), start_ns - start_ns_));
}

// Samples that are missed, as during a scan or while the job is suspended, are not made up.
void Monitor::sample_blocked_time() {
    const Lock lock(mutex_);
    const std::uint64_t now_ns = mpl::wall_time_ns();
    const std::uint64_t lateness_ns = (now_ns - next_sample_ns_) % census::kBlockedSampleNanoseconds;
    next_sample_ns_ = mpi_ == MpiState::Running ? now_ns - lateness_ns + census::kBlockedSampleNanoseconds : UINT64_MAX;
    if (mpi_ == MpiState::Running) rank()->sample_blocked_time();
}

void Monitor::serve(IncomingCall call) {
    Lock lock(mutex_);
    if (call.call == Call::Hello) return register_process(call);
    const auto process = std::ranges::find(processes_, call.caller, &RecordedProcess::id);
    if (process == processes_.end()) return;
    switch (call.call) {
    case Call::Hello: return;
    case Call::Grow: return call.reply({1, process->shared().grow(static_cast<TableName>(call.argument))});
    case Call::ModulesChanged: return process->modules().update();
    case Call::MpiStarting: return start_mpi(*process);
    case Call::MpiStarted: return take_position(*process);
    case Call::SessionsEnded:
        if (mpi_ == MpiState::Running) mpi_ = MpiState::Finalised;
        return;
    case Call::Finalising:
        if (next_shutdown_check_ns_ != 0) fail_of_exception(*process, lock);
        return finalise(*process, std::move(call));
    case Call::Crashing: return take_crash_record(*process, lock);
    case Call::OpeningGhcFile: return call.reply({ghc_.place_file(call.caller, process->shared()->ghc) ? 1 : 0});
    case Call::PeakScan:
    case Call::FinalScan: return scan(*process, std::move(call));
    }
}

// A process that executes another program says hello again. What a shell did before that is of no interest.
void Monitor::register_process(IncomingCall& call) {
    if (mpi_ != MpiState::Unused) return;
    processes_.remove_if([&](const RecordedProcess& process) {
        return process.id() == call.caller && process.role() != ProcessRole::Candidate;
    });
    if (processes_.size() >= kMostProcesses / 4) forget_ended_processes();
    auto process = std::ranges::find(processes_, call.caller, &RecordedProcess::id);
    if (process == processes_.end() && processes_.size() >= kMostProcesses) return;
    if (process != processes_.end()) {
        process->start_again(settings_);
    } else {
        process = processes_.emplace(process, call.caller, settings_, symbols_, start_ns_);
    }
    process->take_memory(std::move(call.enclosure));
    call.reply({1, process->shared().segment()});
}

void Monitor::forget_ended_processes() {
    processes_.remove_if(
        [chosen = rank()](const RecordedProcess& process) { return &process != chosen && !process.is_alive(); });
}

// A program that uses sessions may start MPI again after it has ended.
void Monitor::start_mpi(RecordedProcess& process) {
    if (mpi_ != MpiState::Unused && mpi_ != MpiState::Finalised) return;
    mpi_ = MpiState::Running;
    process.become_rank();
    processes_.remove_if([&](const RecordedProcess& other) { return &other != &process; });
    watchdog_.set_program(process.id());
}

void Monitor::take_position(RecordedProcess& process) {
    if (process.role() != ProcessRole::Rank) return;
    has_initialised_ = true;
    process.note_mpi_started();
    next_sample_ns_ = mpl::wall_time_ns() + census::kBlockedSampleNanoseconds;
    if (process.shared()->mpi_size > 0) watchdog_.set_position(process.shared()->mpi_rank, process.shared()->mpi_size);
}

void Monitor::scan(RecordedProcess& process, IncomingCall call) {
    if (process.role() < ProcessRole::Candidate || mpi_ > MpiState::Running) return;
    process.scan(call.enclosure.number(), call.call == Call::FinalScan, [&] { call.reply({}); });
}

// The rank is held where it failed, so that its peers meet no error before they have been asked where they are. It is
// let die if that leaves a core file, or if a wrapper is waiting to hear of it.
void Monitor::take_crash_record(RecordedProcess& process, Lock& lock) {
    const bool is_one_of_several = mpl::launch_position().size > 1;
    const bool is_exception = process.shared()->crash.kind == CrashKind::PythonException;
    process.take_crash_record();
    if (is_exception && is_one_of_several) take_exception(process);
    const Ending ending = process.ending();
    if (!ending.is_certain || process.role() != ProcessRole::Rank) return;
    const bool is_abort = ending.kind != CrashKind::Signal;
    const bool has_peers = mpi_ < MpiState::Merged && is_one_of_several;
    if (!is_abort &&
        (!has_peers || is_termination(ending.number) || process.id() != child_.id() || supervisor::are_cores_wanted()))
        return;
    const census::Backtrace stack = process.named_if_replaced(ending.stack);
    tell_of_refusal(process);
    lock.unlock();
    const int status = is_abort ? ending.number : supervisor::status_for_signal(ending.number);
    watchdog_.fail({ending.cause, static_cast<std::uint32_t>(status), stack, "", ending.is_mpi_error});
}

// A rank that has no use for MPI, or no more, leaves the others to their work, and Python prints its own traceback. One
// that is still at its imports may have been about to start MPI, where the others would wait for ever.
void Monitor::take_exception(RecordedProcess& process) {
    if (mpi_ == MpiState::Running) {
        next_shutdown_check_ns_ = mpl::wall_time_ns() + kShutdownPeriodNs;
        shutdown_work_ns_ = process.shared()->cpu.work_ns;
    } else if (mpi_ != MpiState::Unused || !is_at_imports(process.ending().stack)) {
        process.forget_ending();
    }
}

// Note [An uncaught Python exception]
// Python goes on to print it, join its threads, run its exit handlers and flush its files, and none of that is to be
// lost. Then mpi4py calls MPI_Finalize, which would wait for ever. So the rank fails there, or sooner if its shutdown
// has stopped doing any work, as when a handler calls a collective or a thread never ends.
void Monitor::watch_shutdown() {
    Lock lock(mutex_);
    RecordedProcess& process = *rank();
    const std::uint64_t work_ns = process.shared()->cpu.work_ns;
    next_shutdown_check_ns_ = mpl::wall_time_ns() + kShutdownPeriodNs;
    const bool has_worked = work_ns - std::exchange(shutdown_work_ns_, work_ns) > kShutdownPeriodNs / 100;
    if (!has_worked && process.is_alive() && mpl::task_status(process.id()).state != 'D')
        fail_of_exception(process, lock);
}

void Monitor::fail_of_exception(RecordedProcess& process, Lock& lock) {
    const supervisor::Failure failure{process.ending().cause, 1, process.ending().stack};
    tell_of_refusal(process);
    process.note_end();
    const census::RawProfile last = profile(1);
    lock.unlock();
    watchdog_.fail_after_run(failure, last);
}

void Monitor::tell_of_refusal(RecordedProcess& process) {
    if (std::optional<Refusal> refusal = process.last_refusal())
        watchdog_.note_failed_allocation({refusal->bytes, std::move(refusal->stack), refusal->age_ns});
}

void Monitor::finalise(RecordedProcess& process, IncomingCall call) {
    if (mpi_ != MpiState::Running || merger_.joinable()) return;
    process.note_end();
    mpi_ = mpl::launch_position().size > 1 ? MpiState::Finalising : MpiState::Finalised;
    if (mpi_ == MpiState::Finalised) return;
    const bool may_relay = process.shared()->stop_reason != StopReason::Sanitizer &&
                           census::is_our_mpi(process.modules()[process.shared()->mpi_module].file.path);
    merger_ = std::thread([this, may_relay, call = std::move(call)] { merge(call, may_relay); });
}

// On a thread of its own, since the rank may yet fail and need its monitor. The rank goes on when the call is closed.
void Monitor::merge(const IncomingCall& call, bool may_relay) {
    const auto enter = [&](MpiState state) {
        Lock lock(mutex_);
        mpi_ = state;
        return lock;
    };
    try {
        call.reply({may_relay ? 1 : 0});
        if (!watchdog_.agree_to_reduce(may_relay && has_loaded_relay(call.socket.number())))
            return void(enter(MpiState::Finalised));
        const std::unique_ptr<census::Collectives> job = relayed_collectives(call.socket.number());
        const census::RawProfile mine = (enter(MpiState::Merging), profile());
        std::optional<census::JobProfile> merged = reduce_unnamed(*job, job_.invocation, mine);
        const supervisor::Delivery delivery = merged ? job_.deliver(*merged) : supervisor::Delivery{};
        watchdog_.note_merge(agree_on_record(*job, delivery, watchdog_.shares_journal()));
        const Lock lock = enter(MpiState::Merged);
        merged_totals_ = mine.totals;
        // What the reduce has made resident is no growth of the program's.
        merged_totals_->max_resident_bytes =
            std::max(mine.totals.max_resident_bytes, mpl::peak_resident_bytes_of(call.caller));
        dismiss_relay(call.socket.number());
    } catch (const std::exception&) {  // The rank has died, or has given up. That leaves the journal.
        enter(MpiState::Finalised);
    }
}

int Monitor::end(int status) {
    if (merger_.joinable()) merger_.join();
    Lock lock(mutex_);
    RecordedProcess* const process = rank();
    if (process == nullptr) {
        supervisor::warn_of({"the program did not load the preloaded library"});
    } else if (const auto warning = process->take_warning()) {
        supervisor::warn_of({*warning});
    }
    Verdict verdict = verdict_on(status, process != nullptr ? process->ending() : Ending{},
                                 process == nullptr || process->id() == child_.id(), mpi_ == MpiState::Running);
    if (verdict.failure && process != nullptr)
        verdict.failure->stack = process->named_if_replaced(verdict.failure->stack);
    if (process != nullptr && (verdict.failure || verdict.termination != 0)) {
        tell_of_refusal(*process);
    } else if (process != nullptr && verdict.status != 0 && mpl::launch_position().size == 1) {
        mpl::write_standard_error(exit_after_refusal(verdict.status, process->last_refusal(), symbols_));
    }
    if (process != nullptr) process->note_end();
    const bool follows_exception = process != nullptr && process->ending().follows_exception;
    const census::RawProfile last = profile(verdict.status);
    if (process != nullptr) ghc_.warn_of_gaps(process->id(), *process->shared());
    const bool has_ghc_files = process != nullptr && ghc_.has_files(process->id());
    if (merged_totals_ && (has_ghc_files || has_grown(*merged_totals_, last.totals))) watchdog_.note_growth();
    lock.unlock();

    if (verdict.termination != 0) {
        watchdog_.note_termination(verdict.termination);
        for (;;) ::pause();
    }
    if (verdict.failure && (verdict.status == 0 || follows_exception)) watchdog_.fail_after_run(*verdict.failure, last);
    if (verdict.failure) watchdog_.fail(*verdict.failure);
    watchdog_.finish(last);
    return verdict.status;
}

census::RawProfile Monitor::profile(int status) {
    if (!placement_) placement_ = mpl::current_placement();
    census::RankTotals totals;
    totals.rank = static_cast<census::Rank>(mpl::launch_position().rank);
    totals.host = placement_->host;
    totals.host_memory_bytes = mpl::allowed_memory_bytes();
    totals.exit_status = static_cast<std::uint32_t>(status);
    totals.is_bound = placement_->bound;  // The program shares our binding. Where we happen to run says nothing of it.
    if (placement_->bound) totals.core = placement_->core;
    if (placement_->bound && placement_->numa_node != mpl::Placement::kUnknown)
        totals.numa_node = placement_->numa_node;
    RecordedProcess* const process = rank();
    if (process == nullptr) return census::Recorder().finish(std::move(totals));
    return ghc_.complete(process->profile(std::move(totals)), process->id(), process->shared()->ghc, symbols_);
}

std::optional<census::RawProfile> Monitor::profile_so_far(supervisor::Deadline deadline) {
    const Lock lock(mutex_, deadline);
    return lock ? std::optional(profile()) : std::nullopt;
}

// A thread that is taking a fatal signal cannot answer. Its stack comes with its crash record, which needs the lock to
// be heard.
supervisor::RankStacks Monitor::stacks(supervisor::Deadline deadline) {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
        const Lock lock(mutex_, deadline);
        RecordedProcess* const process = lock ? rank() : nullptr;
        if (process == nullptr) return {};
        std::vector<census::Backtrace> stacks = process->stacks(deadline);
        const bool may_learn_more = !process->ending().is_certain && process->is_alive() &&
                                    (stacks.empty() || process->shared()->crash.writer != 0);
        if (may_learn_more && std::chrono::steady_clock::now() < deadline) continue;
        tell_of_refusal(*process);
        return {std::move(stacks), "", {}, process->waits()};
    }
}

// The lock is let go between threads, since the program may be waiting for the answer to a call.
supervisor::RankStacks Monitor::quiet_stacks(supervisor::Deadline deadline) {
    const pid_t id = rank_id_;
    mpl::SleepingStacks sleepers(id);
    supervisor::RankStacks seen;
    for (std::size_t slot = 0;; ++slot, std::this_thread::yield()) {
        const Lock lock(mutex_, deadline);
        RecordedProcess* const process = lock ? rank() : nullptr;
        if (process == nullptr || process->id() != id) return seen;
        const std::vector<Thread*> threads = process->shared().threads();
        if (slot >= threads.size()) return seen;
        const pid_t thread = threads[slot]->id;
        if (thread > 0 && !threads[slot]->is_of_mpi && mpl::task_status(id, thread).is_alive())
            if (census::Backtrace stack = quiet_stack_of(*process, thread, sleepers, deadline); !stack.empty())
                seen.threads.push_back(std::move(stack));
        if (slot == 0) seen.waits = process->waits();  // As near in time to the main thread's stack as can be.
    }
}

// The time that a scan or the merge takes is ours, and no hang. Nor is a wait that another job may end.
std::optional<supervisor::BlockedState> Monitor::blocked_state() {
    const Lock lock(mutex_, std::chrono::milliseconds(500));
    if (!lock || !job_.hang_timeout || mpi_ == MpiState::Merging || mpi_ == MpiState::Merged) return std::nullopt;
    RecordedProcess* const process = rank();
    if (process == nullptr || !process->is_alive() || process->shared()->has_other_jobs) return std::nullopt;
    std::optional<supervisor::BlockedState> blocked_state = blocked_state_of(process->id(), process->shared());
    if (blocked_state && process->shared()->has_world && !has_initialised_) blocked_state->what = "MPI_Init";
    return blocked_state;
}

}  // namespace mc::native
