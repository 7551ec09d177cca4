#include "rts/rank/rank_inspector.hpp"

#include <algorithm>
#include <memory>

#include "rts/collection/collect.hpp"
#include "rts/machine/peers.hpp"
#include "rts/trace/thread_dump.hpp"
#include "supervisor/native_stacks.hpp"
#include "supervisor/signal_safe/handlers.hpp"

namespace mc::rts {
namespace {

// The thread dump counts the rest.
constexpr std::size_t kMostThreadsInTree = 256;

// Of the deep pass in a journal behind its peak. A heap that is still growing has a newer peak before then.
constexpr std::uint64_t kLongestLagNs = 2'000'000'000;

// A failure is read from its innermost call outwards, and a tree the other way.
enum class Order : std::uint8_t { InnermostFirst, OutermostFirst };

// For the outermost frame of a thunk or a closure, given how the frame outside it came to run that.
std::string_view lead_in_from_outside(Relation relation) {
    switch (relation) {
    case Relation::Contains: return "";
    case Relation::Forced: return "forces a thunk from ";
    case Relation::Called: return "calls a closure from ";
    }
    mpl::broken_invariant("frame has no known relation");
}

census::Backtrace calls_of(const Backtrace& backtrace, Order order) {
    census::Backtrace calls;
    for (std::size_t index = 0; index < backtrace.size(); ++index) {
        const BacktraceFrame& frame = backtrace[index];
        std::string label;
        if (order == Order::InnermostFirst) {
            label = lead_in(frame.relation);
        } else if (index + 1 < backtrace.size() && frame.omitted == 0) {
            label = lead_in_from_outside(backtrace[index + 1].relation);
        }
        label.append(frame.module).append(frame.module.empty() ? "" : ".").append(frame.label);
        calls.push_back({{census::FrameKind::Code, frame.module, std::move(label), frame.span}});
        if (frame.repeats > 1) {
            calls.back().cycle = frame.cycle_length;
            calls.back().repeats = frame.repeats;
        }
        if (frame.omitted > 0)
            calls.push_back(supervisor::remark("... " + std::to_string(frame.omitted) + " more frames"));
    }
    return calls;
}

const char* activity_text(Activity activity) {
    switch (activity) {
    case Activity::Running: return "(running Haskell code or a primitive)";
    case Activity::Collecting: return "(collecting garbage)";
    case Activity::Observing: return "(taking a census)";
    case Activity::Idle: break;
    }
    return "(between threads)";
}

}  // namespace

supervisor::Failure failure_of(const std::string& program_name, const ProgramFailure& failure, int status) {
    return {program_name + ": " + failure.message, static_cast<std::uint32_t>(status),
            calls_of(failure.backtrace, Order::InnermostFirst), failure.threads};
}

census::Backtrace current_calls(const Machine& machine) {
    census::Backtrace calls = calls_of(current_backtrace(machine), Order::OutermostFirst);
    calls.insert(calls.begin(), supervisor::remark(activity_text(machine.statistics.activity)));
    return calls;
}

HaskellRankInspector::Run::Run(HaskellRankInspector& inspector, supervisor::Watchdog& client, Machine& machine,
                               Profiler& profiler, census::RankTotals totals)
    : inspector_(inspector), client_(client), machine_(machine), profiler_(profiler), totals_(std::move(totals)) {
    const std::lock_guard lock(inspector_.mutex_);
    inspector_.run_ = this;
    inspector_.has_begun_ = true;
}

HaskellRankInspector::Run::~Run() {
    const std::lock_guard lock(inspector_.mutex_);
    inspector_.run_ = nullptr;
    inspector_.news_.notify_all();
}

void HaskellRankInspector::Run::after_census() {
    has_census_ = true;
    if (client_.is_journal_due()) client_.journal(profile());
}

census::RankProfile HaskellRankInspector::Run::profile() {
    is_making_profile_ = true;
    const bool is_last_chance = supervisor::has_main_thread_crashed() || inspector_.is_held_;
    if (machine_.statistics.activity != Activity::Collecting) profiler_.catch_up(is_last_chance ? 0 : kLongestLagNs);
    census::RankProfile profile = profiler_.profile_so_far(totals_);
    is_making_profile_ = false;
    return profile;
}

supervisor::RankStacks HaskellRankInspector::Run::quiet_stacks() {
    supervisor::RankStacks seen;
    for (const Thread* thread : machine_.scheduler.threads()) {
        if (seen.threads.size() == kMostThreadsInTree) break;
        if (!thread->has_ended())
            seen.threads.push_back(calls_of(backtrace_of(machine_, *thread), Order::OutermostFirst));
    }
    if (machine_.peers != nullptr) seen.waits = machine_.peers->waits();
    return seen;
}

supervisor::RankStacks HaskellRankInspector::Run::stacks() {
    supervisor::RankStacks seen = quiet_stacks();
    seen.thread_dump = thread_dump(machine_);
    // The report should say what holds the memory, however little that is.
    if (!has_census_ && machine_.options.take_censuses) collect(machine_, Collection::Major);
    profiler_.catch_up();
    return seen;
}

template <class Answer>
std::optional<Answer> HaskellRankInspector::at_safe_point(std::unique_lock<std::mutex>& lock,
                                                          supervisor::Deadline deadline, Answer (Run::*question)()) {
    const auto answer = std::make_shared<std::optional<Answer>>();
    run_->machine_.requests.post([this, run = run_, question, wanted = std::weak_ptr(answer)](Machine&) {
        const auto slot = wanted.lock();
        if (!slot) return;
        try {
            Answer value = (run->*question)();
            const std::lock_guard done(mutex_);
            *slot = std::move(value);
        } catch (const std::bad_alloc&) {
            return;
        }
        news_.notify_all();
    });
    news_.wait_until(lock, deadline, [&] { return answer->has_value() || run_ == nullptr || is_held_; });
    return std::move(*answer);
}

std::optional<census::RawProfile> HaskellRankInspector::profile_so_far(supervisor::Deadline deadline) {
    std::unique_lock lock(mutex_);
    if (run_ == nullptr) return std::nullopt;
    if (!supervisor::has_main_thread_crashed() && !is_held_) return at_safe_point(lock, deadline, &Run::profile);
    // The machine stands still, and the profile needs no heap. It is sound unless the crash was in the profiler.
    if (run_->is_making_profile_ || run_->machine_.statistics.activity == Activity::Observing) return std::nullopt;
    return run_->profile();
}

supervisor::RankStacks HaskellRankInspector::outside_of_program() const {
    if (supervisor::has_main_thread_crashed()) return {};
    return {{{supervisor::remark(has_begun_ ? "(ending: its program is over)"
                                            : "(still starting: its program has not begun)")}},
            ""};
}

supervisor::RankStacks HaskellRankInspector::stacks(supervisor::Deadline deadline) {
    std::unique_lock lock(mutex_);
    if (run_ == nullptr) return outside_of_program();
    if (!supervisor::has_main_thread_crashed())
        if (std::optional<supervisor::RankStacks> seen = at_safe_point(lock, deadline, &Run::stacks)) return *seen;
    if (run_ == nullptr) return outside_of_program();
    census::Backtrace calls = current_calls(run_->machine_);
    if (supervisor::has_main_thread_crashed()) return {{}, "", std::move(calls)};
    return {{std::move(calls)}, ""};
}

supervisor::RankStacks HaskellRankInspector::quiet_stacks(supervisor::Deadline deadline) {
    std::unique_lock lock(mutex_);
    if (run_ == nullptr) return outside_of_program();
    if (supervisor::has_main_thread_crashed()) return {};
    if (std::optional<supervisor::RankStacks> seen = at_safe_point(lock, deadline, &Run::quiet_stacks)) return *seen;
    return run_ != nullptr ? supervisor::RankStacks{{current_calls(run_->machine_)}, ""} : supervisor::RankStacks{};
}

supervisor::Failure HaskellRankInspector::hold_for_mpi_error(const std::string& message, int status) {
    const std::lock_guard lock(mutex_);
    is_held_ = true;
    news_.notify_all();
    // While the program runs, its own stack says more than ours, and `whereabouts` gives that.
    return {"MPI found an error: " + message, static_cast<std::uint32_t>(status),
            run_ != nullptr ? census::Backtrace() : supervisor::native_stack_from(__builtin_return_address(0)), "",
            /*is_mpi_error=*/true};
}

std::optional<supervisor::BlockedState> HaskellRankInspector::blocked_state() {
    const std::lock_guard lock(mutex_);
    const std::uint64_t since = run_ != nullptr ? run_->machine_.scheduler.stalled_since_ns() : 0;
    return since != 0 ? std::optional(supervisor::BlockedState{"", since}) : std::nullopt;
}

}  // namespace mc::rts
