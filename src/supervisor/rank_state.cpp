#include "supervisor/rank_state.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "census/backtrace/backtraces.hpp"
#include "mpl/proc_files.hpp"
#include "supervisor/causes.hpp"
#include "supervisor/rank_inspector.hpp"
#include "supervisor/rank_status.hpp"
#include "supervisor/report_requests.hpp"
#include "supervisor/signal_safe/stack_recorder.hpp"

namespace mc::supervisor {
namespace {

template <class Plain>
Plain plain_from(std::string_view bytes) {
    Plain value{};
    std::memcpy(static_cast<void*>(&value), bytes.data(), std::min(bytes.size(), sizeof value));
    return value;
}

}  // namespace

void RankState::add_interests(std::vector<pollfd>& interests) const {
    interests.push_back(listener_.interest());
    for (const mpl::Channel& connection : connections_) interests.push_back(connection.interest());
    if (crashed_thread_) interests.push_back(crashed_thread_->interest());
    if (watchdog_) interests.push_back(watchdog_->interest());
}

// The exit is looked for first and judged last, so that all that the rank sent before it has been read.
void RankState::listen() {
    const bool had_exited = exit_status_.has_value();
    reap(WNOHANG);
    accept_connections();
    if (crashed_thread_)
        for (const mpl::Message& message : crashed_thread_->exchange()) handle(message);
    if (watchdog_) {
        for (const mpl::Message& message : watchdog_->exchange()) handle(message);
        if (watchdog_->is_closed()) watchdog_.reset();
    }
    if (had_exited || !exit_status_) return;

    const auto status = static_cast<std::uint32_t>(*exit_status_);
    if (fatal_signal_ == SIGTERM || fatal_signal_ == SIGINT) {
        note_event({FailureEvent::Kind::Terminated, fatal_signal_.value_or(0)}, std::nullopt);
    } else if (fatal_signal_) {
        note_event({FailureEvent::Kind::Exited}, FailureRecord{death_cause(*fatal_signal_), status});
    } else if (has_joined_ && !has_concluded_) {
        const std::string cause = "Exited with status " + std::to_string(status) + " without calling MPI_Finalize";
        note_event({FailureEvent::Kind::Exited}, FailureRecord{cause, std::max(status, 1U)});
    }
}

void RankState::reap(int options) {
    int status = 0;
    if (exit_status_ || waitpid(child_, &status, options) != child_) return;
    if (WIFSIGNALED(status)) fatal_signal_ = WTERMSIG(status);
    exit_status_ = WIFSIGNALED(status) ? status_for_signal(WTERMSIG(status)) : WEXITSTATUS(status);
}

void RankState::accept_connections() {
    while (std::optional<mpl::Channel> connection = listener_.accept()) connections_.push_back(std::move(*connection));
    for (auto connection = connections_.begin(); connection != connections_.end();) {
        std::vector<mpl::Message> messages = connection->exchange();
        if (messages.empty() && !connection->is_closed()) {
            ++connection;
            continue;
        }
        const Topic first = messages.empty() ? Topic::Terminated : topic_of(messages.front());
        if (first == Topic::Crashed) {
            crashed_thread_ = std::move(*connection);
        } else if (first == Topic::Hello && !has_joined_) {
            // A program that executes another, as a wrapper script does, hands the rank on to it.
            program_ = connection->peer();
            watchdog_ = std::move(*connection);
            open_questions_ = 0;
        } else if (first == Topic::Hello) {
            messages.clear();
        }
        for (const mpl::Message& message : messages) handle(message);
        connection = connections_.erase(connection);
    }
}

void RankState::handle(const mpl::Message& message) {
    const std::string& body = message.body;
    switch (topic_of(message)) {
    case Topic::Crashed: return handle_crash(body);
    case Topic::Unwound: return handle_stack(body);
    case Topic::Terminated:
        // It is on its way out. Open MPI's launcher sends this to every rank as soon as one has left with a status.
        if (has_joined_ && has_concluded_) return;
        return note_event({FailureEvent::Kind::Terminated, plain_from<int>(body)}, std::nullopt);
    case Topic::Program:
        program_ = plain_from<pid_t>(body);
        if (command_ == 0) command_ = program_;
        return;
    case Topic::Position: position_ = decode_message<WorldPosition>(body); return;
    case Topic::Vote: vote_ = vote_.value_or(body == kYes); return;
    case Topic::Joined: has_joined_ = true; return;
    case Topic::Profiled: return keep_profile(body);
    case Topic::Blocked:
        if (!is_running()) return;
        blocked_state_ = body;
        still_since_ = Clock::now();
        return;
    case Topic::Sampled:
        if (!has_finished_) sample_ = decode_message<StackSample>(body);
        return;
    case Topic::Answered:
        open_questions_ -= std::min(open_questions_, 1U);
        keep_profile(body);
        is_profile_fresh_ = !body.empty();
        return;
    case Topic::AllocationFailed:
        if (!failure_ || !failed_allocation_) failed_allocation_ = decode_message<FailedAllocation>(body);
        return;
    case Topic::Merged:
        merge_ = decode_message<MergeRecord>(body);
        if (merge_ && !merge_->unwritten.empty()) unwritten_ = census::Problem{merge_->unwritten};
        return;
    case Topic::StatusGiven: status_ = decode_message<RankStatus>(body); return;
    case Topic::Grown: has_grown_ = true; return;
    case Topic::Finished:
        keep_profile(body);
        has_finished_ = true;
        still_since_ = Clock::now();
        if (pending_failure_)
            note_event({FailureEvent::Kind::FailedAfterRun}, std::exchange(pending_failure_, std::nullopt));
        return;
    case Topic::Concluded:
        has_concluded_ = true;
        if (!body.empty()) unwritten_ = census::Problem{body};
        return;
    case Topic::Failed: return note_event({FailureEvent::Kind::Crashed}, decode_message<FailureRecord>(body));
    case Topic::FailedAfterRun: pending_failure_ = decode_message<FailureRecord>(body); return;
    case Topic::Hello:
    case Topic::StackRequested:
    case Topic::JournalShared:
    case Topic::StatusRequested:
    case Topic::Outcome:
    case Topic::Registered:
    case Topic::Refused:
    case Topic::ProfilePath:
    case Topic::RequestSubmitted:
    case Topic::Reported:
    case Topic::Stalled:
    case Topic::ReportRequested:
    case Topic::Ended: return;
    }
}

void RankState::handle_crash(std::string_view body) {
    const auto note = plain_from<CrashNote>(body);
    const auto status = static_cast<std::uint32_t>(status_for_signal(note.signal));
    owes_stack_ = !failure_;
    note_event({FailureEvent::Kind::Crashed, note.signal}, FailureRecord{crash_cause(note), status});
}

void RankState::handle_stack(std::string_view body) {
    if (!std::exchange(owes_stack_, false) || !failure_ || !crashed_thread_) return;
    std::vector<std::uintptr_t> addresses(body.size() / sizeof(std::uintptr_t));
    std::copy_n(body.data(), addresses.size() * sizeof(std::uintptr_t), reinterpret_cast<char*>(addresses.data()));
    failure_->stack = census::backtrace_of(addresses, mpl::ModuleMap(crashed_thread_->peer()));
    if (addresses.size() == StackRecorder::kMostFrames)
        failure_->stack.push_back(remark("... and more calls than could be recorded"));
}

void RankState::note_event(FailureEvent event, std::optional<FailureRecord> record) {
    if (!event_) event_ = event;
    is_terminated_ = is_terminated_ || event.kind == FailureEvent::Kind::Terminated;
    if (failure_ || !record) return;
    if (record->cause == death_cause(SIGKILL)) record->cause = kill_cause(out_of_memory_.limit_reached());
    failure_ = std::move(record);
    // It showed the thread that has now failed. An error from MPI brings no stack to take its place.
    if (!failure_->is_mpi_error) sample_.reset();
}

void RankState::keep_profile(const std::string& profile) {
    if (has_finished_ || profile.empty()) return;
    profile_ = new_number_ ? renumbered_profile(profile, *new_number_) : profile;
    ++profile_edition_;
}

void RankState::renumber(Rank rank) {
    new_number_ = rank;
    profile_ = renumbered_profile(profile_, rank);
}

// Once the monitor has reaped its command, that id may be anyone's.
std::optional<pid_t> RankState::command() const {
    if (exit_status_ || command_ == 0) return std::nullopt;
    if (command_ == child_ || command_ == program_) return command_;
    return mpl::task_status(command_).parent == child_ ? command_ : program_;
}

void RankState::tell_outcome(bool is_agreed, bool shares_journal) {
    if (watchdog_ && shares_journal) post(*watchdog_, Topic::JournalShared);
    if (watchdog_) post(*watchdog_, Topic::Outcome, is_agreed ? kYes : kNo);
}

void RankState::send_signal(int signal) const {
    if (!exit_status_) kill(program_, signal);
}

bool RankState::start_core_dump() {
    if (!crashed_thread_ || !are_cores_wanted()) return false;
    crashed_thread_.reset();
    return true;
}

void RankState::stop() { send_signal(SIGSTOP); }

void RankState::destroy() {
    send_signal(SIGKILL);
    if (!exit_status_) kill(child_, SIGKILL);
    reap(0);
}

void RankState::ask() {
    if (!watchdog_ || has_finished_ || has_concluded_) return;
    is_profile_fresh_ = false;
    post(*watchdog_, Topic::StackRequested);
    ++open_questions_;
}

void RankState::ask_for_status(const std::string& request) {
    if (watchdog_ && is_running()) return post(*watchdog_, Topic::StatusRequested, request);
    RankStatus status = status_from(decode_message<census::RawProfile>(profile_).value_or(census::RawProfile{}));
    status.request = std::stoull(request);
    status.has_finished = !failure_ && !is_running();
    status.state = failure_ ? "has failed" : status.has_finished ? "had finished" : "not yet started";
    status.resident_bytes = 0;
    status.holders.clear();
    status_ = std::move(status);
}

void RankState::forget_answers() {
    sample_.reset();
    is_profile_fresh_ = false;
}

Progress RankState::progress_over(Clock::duration time) const {
    if (Clock::now() - still_since_ < time) return Progress::Moving;
    if (has_finished_) return Progress::Finished;
    return blocked_state_.empty() ? Progress::Moving : Progress::Blocked;
}

std::string RankState::state() const {
    const bool has_stacks = sample_ && !sample_->threads.empty();
    if (failure_) return "";
    if (fatal_signal_) return "ended by " + signal_name(*fatal_signal_);
    if (!is_running()) return has_stacks ? "went on and finished" : "had finished";
    if (!blocked_state_.empty()) return blocked_state_;
    if (sample_) return has_stacks ? "" : "no stack could be read";
    return watchdog_ ? "gave no answer" : "not yet started, or not supervised";
}

RankReport RankState::report() const {
    RankReport report;
    report.failure = failure_;
    report.sample = sample_.value_or(StackSample{});
    report.state = state();
    report.profile = profile_;
    report.is_profile_whole = has_finished_ || is_profile_fresh_;
    report.is_profile_written = (has_concluded_ || merge_) && !unwritten_ && !profile_.empty();
    report.failed_allocation = failed_allocation_;
    report.has_ended_well = !is_running() && exit_status_.value_or(0) == 0;
    return report;
}

}  // namespace mc::supervisor
