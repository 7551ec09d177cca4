#include "supervisor/watchdog.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "census/text/escaping.hpp"
#include "mpl/abort_hook.hpp"
#include "mpl/clock.hpp"
#include "mpl/job.hpp"
#include "mpl/launcher.hpp"
#include "mpl/memory_limit.hpp"
#include "mpl/standard_error.hpp"
#include "supervisor/memory_trend.hpp"
#include "supervisor/messages.hpp"
#include "supervisor/rank_status.hpp"
#include "supervisor/signal_safe/handlers.hpp"

namespace mc::supervisor {
namespace {

using std::chrono::nanoseconds;
using std::chrono::seconds;

constexpr milliseconds kWatchdogTick(100);
constexpr milliseconds kTickDuringGrowth(20);
constexpr milliseconds kTimeForStacks(1200);
constexpr milliseconds kTimeForProfile(500);
constexpr milliseconds kTimeForQuietStacks(500);
constexpr seconds kTimeToFlush(10);

// The supervisors answer a vote within seconds of the latest. This is for one that is stuck, in the file system say.
constexpr seconds kTimeForOutcome(60);

// Journalling may take a hundredth of the run, and a little more so that a short run loses no census.
class JournalBudget {
public:
    bool allows() const { return spent_ <= milliseconds(20) + (Clock::now() - start_) / 100; }

    // The supervisor's work is about as much again, and a millisecond for the file.
    void spend(nanoseconds cost) {
        spent_ += 2 * cost + milliseconds(1);
        // Time and allocation are counted between censuses too, but a long job should not keep the file system busy.
        const Clock::time_point now = Clock::now();
        refresh_at_ = now + std::clamp<nanoseconds>((now - start_) / 4, seconds(1), seconds(30));
    }

    void refresh_soon() { refresh_at_ = start_; }
    bool wants_refresh() const { return Clock::now() >= refresh_at_ && allows(); }

private:
    Clock::time_point start_ = Clock::now();
    Clock::time_point refresh_at_ = start_;
    nanoseconds spent_{};
};

nanoseconds thread_time() { return nanoseconds(mpl::thread_cpu_time_ns()); }

std::string bytes_of(int number) { return {reinterpret_cast<const char*>(&number), sizeof number}; }

std::thread without_signals(auto work) {
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) sigdelset(&all, fault);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
    std::thread thread(std::move(work));
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
    return thread;
}

StackSample sample_of(RankStacks stacks) {
    StackSample sample{{}, std::move(stacks.thread_dump), std::move(stacks.interpreted), std::move(stacks.waits)};
    for (census::Backtrace& calls : stacks.threads) sample.threads.push_back({std::move(calls)});
    return sample;
}

[[noreturn]] void fail_unsupervised(const Failure& failure) {
    std::string text = "mpicensus: rank " + std::to_string(mpl::launch_position().rank) + " failed: " + failure.cause;
    for (const census::Call& call : failure.stack)
        text += "\n  " + (call.frame.label.empty() ? call.frame.module + "+" + std::to_string(call.frame.offset)
                                                   : call.frame.label + " " + call.frame.span);
    mpl::write_standard_error(census::escaped_lines(text) + "\n");
    mpl::drain_standard_error();
    mpl::ask_launcher_to_end_job(static_cast<int>(failure.exit_status));
    _exit(static_cast<int>(failure.exit_status));
}

}  // namespace

class Watchdog::Worker {
public:
    Worker(RankInspector& inspector, mpl::Channel supervisor)
        : inspector_(inspector), supervisor_(std::move(supervisor)) {
        post(supervisor_, Topic::Hello);
        thread_ = without_signals([this] { run(); });
    }

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    ~Worker() {
        supervisor_.shut_down();
        thread_.join();
    }

    bool is_of_this_process() const { return process_ == getpid(); }

    void tell(Topic topic, std::string_view body = {}) {
        const std::lock_guard lock(mutex_);
        post(supervisor_, topic, body);
    }

    // For what must arrive even if the process ends next.
    void tell_surely(Topic topic, std::string_view body = {}) {
        tell(topic, body);
        for (const Deadline deadline = Clock::now() + kTimeToFlush; Clock::now() < deadline;) {
            std::unique_lock lock(mutex_);
            supervisor_.flush();
            if (!supervisor_.has_unsent()) return;
            pollfd room = supervisor_.interest();
            lock.unlock();
            poll(&room, 1, static_cast<int>(kWatchdogTick.count()));
        }
    }

    bool is_journal_due() {
        const std::lock_guard lock(mutex_);
        budget_.refresh_soon();
        if (!budget_.allows() || supervisor_.has_unsent()) return false;
        journal_start_ = {std::this_thread::get_id(), thread_time()};
        return true;
    }

    void journal(const census::RawProfile& profile) {
        const nanoseconds own_start = thread_time();
        const std::string body = encode_message(profile);
        const std::lock_guard lock(mutex_);
        post(supervisor_, Topic::Profiled, body);
        const auto [thread, start] = std::exchange(journal_start_, {});
        budget_.spend(thread_time() - (thread == std::this_thread::get_id() ? start : own_start));
    }

    // Ticks are counted, not time, since a job that is suspended here must not give up when it resumes.
    bool vote(bool is_able) {
        tell_surely(Topic::Vote, is_able ? kYes : kNo);
        std::unique_lock lock(mutex_);
        for (auto ticks = kTimeForOutcome / kWatchdogTick; is_able && ticks > 0; --ticks) {
            if (outcome_ || supervisor_.is_closed()) break;
            has_news_.wait_for(lock, kWatchdogTick);
        }
        return std::exchange(outcome_, false).value_or(false);
    }

    void detach_inspector() { has_inspector_ = false; }
    bool shares_journal() const { return shares_journal_; }

    void refresh_soon() {
        const std::lock_guard lock(mutex_);
        budget_.refresh_soon();
    }

private:
    void run() {
        for (;;) {
            std::unique_lock lock(mutex_);
            pollfd news = supervisor_.interest();
            lock.unlock();
            const bool is_growing = Clock::now() < next_growth_refresh_ + 3 * kWatchdogTick;
            poll(&news, 1, static_cast<int>((is_growing ? kTickDuringGrowth : kWatchdogTick).count()));
            lock.lock();
            std::size_t questions = 0;
            std::string status_request;
            for (const mpl::Message& message : supervisor_.exchange()) {
                if (topic_of(message) == Topic::StackRequested) ++questions;
                if (topic_of(message) == Topic::StatusRequested) status_request = message.body;
                if (topic_of(message) == Topic::JournalShared) shares_journal_ = true;
                if (topic_of(message) != Topic::Outcome || outcome_) continue;
                outcome_ = message.body == kYes;
                has_news_.notify_all();
            }
            if (supervisor_.is_closed()) return;
            const bool may_refresh = questions == 0 && !supervisor_.has_unsent();
            const bool wants_refresh = budget_.wants_refresh();
            lock.unlock();
            try {
                if (has_inspector_) note_blocked_state();
                for (std::size_t question = 0; question < questions; ++question) answer();
                if (has_inspector_) trend_.add(Clock::now(), resident_bytes_of(inspector_.process()));
                if (has_inspector_ && !status_request.empty()) give_status(std::stoull(status_request));
                if (has_inspector_ && may_refresh) wants_refresh ? refresh_journal() : journal_growth();
            } catch (const std::exception&) {  // Memory has run out, most likely. The supervisor does without.
                continue;
            }
        }
    }

    void answer() {
        std::optional<census::RawProfile> profile;
        if (has_inspector_) {
            tell_surely(Topic::Sampled, encode_message(sample_of(inspector_.stacks(Clock::now() + kTimeForStacks))));
            profile = inspector_.profile_so_far(Clock::now() + kTimeForProfile);
        }
        tell_surely(Topic::Answered, profile ? encode_message(*profile) : "");
    }

    void give_status(std::uint64_t request) {
        StackSample sample = sample_of(inspector_.quiet_stacks(Clock::now() + kTimeForQuietStacks));
        const std::optional<census::RawProfile> profile = inspector_.profile_so_far(Clock::now() + kTimeForProfile);
        RankStatus status = profile ? status_from(*profile) : RankStatus{};
        status.request = request;
        status.sample = std::move(sample);
        if (status.sample.threads.empty()) status.state = "no stack could be read";
        status.resident_bytes = trend_.bytes();
        status.peak_resident_bytes = std::max(status.peak_resident_bytes, status.resident_bytes);
        if (status.allowed_bytes == 0) status.allowed_bytes = mpl::allowed_memory_bytes();
        status.bytes_per_second = trend_.bytes_per_second();
        tell(Topic::StatusGiven, encode_message(status));
    }

    void note_blocked_state() {
        std::optional<BlockedState> blocked_state = inspector_.blocked_state();
        if (blocked_state == blocked_state_) return;
        blocked_state_ = std::move(blocked_state);
        tell(Topic::Blocked, !blocked_state_                ? ""
                             : blocked_state_->what.empty() ? "blocked"
                                                            : "blocked in " + blocked_state_->what);
    }

    void send_profile() {
        const std::optional<census::RawProfile> profile = inspector_.profile_so_far(Clock::now() + kTimeForProfile);
        if (!profile) return;
        tell(Topic::Profiled, encode_message(*profile));
        trend_.note_journalled();
    }

    // Outside the budget, but for no more than a fifth of the time for which the growth lasts.
    void journal_growth() {
        const Clock::time_point start = Clock::now();
        if (!trend_.has_outgrown_journal() || start < next_growth_refresh_) return;
        send_profile();
        next_growth_refresh_ = start + 5 * (Clock::now() - start);
    }

    void refresh_journal() {
        const nanoseconds start = thread_time();
        send_profile();
        const std::lock_guard lock(mutex_);
        budget_.spend(thread_time() - start);
    }

    RankInspector& inspector_;
    const pid_t process_ = getpid();
    std::atomic<bool> has_inspector_ = true;
    std::atomic<bool> shares_journal_ = false;
    std::optional<BlockedState> blocked_state_;
    MemoryTrend trend_;
    Clock::time_point next_growth_refresh_;

    std::mutex mutex_;  // For the next five.
    mpl::Channel supervisor_;
    JournalBudget budget_;
    std::pair<std::thread::id, nanoseconds> journal_start_;
    std::optional<bool> outcome_;  // Of the vote.
    std::condition_variable has_news_;

    std::thread thread_;
};

Watchdog::Watchdog(RankInspector& inspector) {
    const char* const name = std::getenv(kSupervisorVariable);
    std::optional<mpl::Channel> supervisor = name != nullptr ? mpl::Channel::connect(name) : std::nullopt;
    if (!supervisor) return;
    static std::array<std::byte, kSignalStackBytes> signal_stack;
    use_signal_stack(signal_stack.data());
    set_supervisor_name(name);
    catch_signals();
    mpl::set_abort_hook([](std::string_view message) { set_abort_message(message.data(), message.size()); });
    worker_ = std::make_unique<Worker>(inspector, std::move(*supervisor));
}

Watchdog::~Watchdog() {
    // In a child of the rank the thread does not exist, and the socket is still the parent's.
    if (worker_ && !is_supervised()) static_cast<void>(worker_.release());
}

bool Watchdog::is_supervised() const { return worker_ && worker_->is_of_this_process(); }

void Watchdog::set_program(pid_t program) {
    if (is_supervised()) worker_->tell_surely(Topic::Program, bytes_of(program));
}

void Watchdog::set_position(int rank, int size) {
    if (rank < 0 || rank >= size) return;
    mpl::set_launch_position(rank, size);
    if (!is_supervised()) return;
    const WorldPosition told{static_cast<Rank>(rank), static_cast<std::uint32_t>(size)};
    worker_->tell_surely(Topic::Position, encode_message(told));
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it belongs with `set_position`.
bool Watchdog::agree_to_reduce(bool is_able) { return is_supervised() && worker_->vote(is_able); }

bool Watchdog::shares_journal() { return is_supervised() && worker_->shares_journal(); }

void Watchdog::note_merge(const MergeRecord& merge) {
    if (!is_supervised()) return;
    worker_->tell_surely(Topic::Merged, encode_message(merge));
    worker_->refresh_soon();  // If the job is killed now, the journal is read in place of the profile.
}

void Watchdog::note_growth() {
    if (is_supervised()) worker_->tell(Topic::Grown);
}

void Watchdog::note_failed_allocation(const FailedAllocation& allocation) {
    if (is_supervised()) worker_->tell(Topic::AllocationFailed, encode_message(allocation));
}

void Watchdog::note_termination(int signal) {
    if (is_supervised()) worker_->tell_surely(Topic::Terminated, bytes_of(signal));
}

void Watchdog::join_job() {
    if (is_supervised()) worker_->tell_surely(Topic::Joined);
}

bool Watchdog::is_journal_due() { return is_supervised() && worker_->is_journal_due(); }

void Watchdog::journal(const census::RawProfile& profile) {
    if (is_supervised()) worker_->journal(profile);
}

void Watchdog::finish(const census::RawProfile& profile) {
    if (!is_supervised()) return;
    worker_->detach_inspector();
    worker_->tell_surely(Topic::Finished, encode_message(profile));
}

void Watchdog::conclude(const std::optional<census::Problem>& unwritten) {
    if (is_supervised()) {
        worker_->detach_inspector();
        worker_->tell_surely(Topic::Concluded, unwritten ? unwritten->message : "");
    } else if (unwritten && mpl::launch_position().rank == 0) {
        mpl::write_standard_error("mpicensus: warning: " + unwritten->message + "\n");
    }
}

void Watchdog::fail(const Failure& failure) { fail_with(failure, nullptr); }

void Watchdog::fail_after_run(const Failure& failure, const census::RawProfile& profile) {
    fail_with(failure, &profile);
}

void Watchdog::fail_with(const Failure& failure, const census::RawProfile* final_profile) {
    if (!is_supervised()) fail_unsupervised(failure);
    sigset_t all;  // No handler is to run on this thread: its stack is the failure's.
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    const FailureRecord record{failure.cause, failure.exit_status, failure.stack, failure.thread_dump,
                               failure.is_mpi_error};
    worker_->tell_surely(final_profile != nullptr ? Topic::FailedAfterRun : Topic::Failed, encode_message(record));
    if (final_profile != nullptr) finish(*final_profile);
    for (;;) pause();  // To leave would close the connections on which its peers depend.
}

}  // namespace mc::supervisor
