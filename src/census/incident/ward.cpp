#include "census/incident/ward.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "census/incident/backtraces.hpp"
#include "census/incident/causes.hpp"
#include "census/incident/signal_safe/stack_recorder.hpp"
#include "census/incident/witness.hpp"
#include "mpl/ancestry.hpp"

namespace mc::census {
namespace {

template <class Plain>
Plain plain_from(std::string_view bytes) {
    Plain value{};
    std::memcpy(static_cast<void*>(&value), bytes.data(), std::min(bytes.size(), sizeof value));
    return value;
}

}  // namespace

void Ward::add_interests(std::vector<pollfd>& interests) const {
    interests.push_back(listener_.interest());
    for (const mpl::Channel& caller : callers_) interests.push_back(caller.interest());
    if (crashed_thread_) interests.push_back(crashed_thread_->interest());
    if (watcher_) interests.push_back(watcher_->interest());
}

// The exit is looked for first and judged last, so that all that the rank said before it has been heard.
void Ward::listen() {
    const bool had_exited = exit_status_.has_value();
    reap(WNOHANG);
    hear_callers();
    if (crashed_thread_)
        for (const mpl::Message& message : crashed_thread_->exchange()) hear(message);
    if (watcher_) {
        for (const mpl::Message& message : watcher_->exchange()) hear(message);
        if (watcher_->is_closed()) watcher_.reset();
    }
    if (had_exited || !exit_status_) return;

    const auto status = static_cast<std::uint32_t>(*exit_status_);
    if (fatal_signal_ == SIGTERM || fatal_signal_ == SIGINT) {
        note_mishap({Mishap::Kind::Terminated, fatal_signal_.value_or(0)}, std::nullopt);
    } else if (fatal_signal_) {
        note_mishap({Mishap::Kind::Vanished}, LastWords{death_cause(*fatal_signal_), status});
    } else if (has_joined_ && !has_concluded_) {
        const std::string cause = "Exited with status " + std::to_string(status) + " without calling MPI_Finalize";
        note_mishap({Mishap::Kind::Vanished}, LastWords{cause, std::max(status, 1U)});
    }
}

void Ward::reap(int options) {
    int status = 0;
    if (exit_status_ || waitpid(child_, &status, options) != child_) return;
    if (WIFSIGNALED(status)) fatal_signal_ = WTERMSIG(status);
    exit_status_ = WIFSIGNALED(status) ? status_for_signal(WTERMSIG(status)) : WEXITSTATUS(status);
}

void Ward::hear_callers() {
    while (std::optional<mpl::Channel> caller = listener_.accept()) callers_.push_back(std::move(*caller));
    for (auto caller = callers_.begin(); caller != callers_.end();) {
        std::vector<mpl::Message> messages = caller->exchange();
        if (messages.empty() && !caller->is_closed()) {
            ++caller;
            continue;
        }
        const Topic first = messages.empty() ? Topic::Terminated : topic_of(messages.front());
        if (first == Topic::Crashed) {
            crashed_thread_ = std::move(*caller);
        } else if (first == Topic::Hello && !has_joined_) {
            // A program that executes another, as a wrapper script does, hands the rank on to it.
            program_ = caller->peer();
            watcher_ = std::move(*caller);
            open_questions_ = 0;
        } else if (first == Topic::Hello) {
            messages.clear();
        }
        for (const mpl::Message& message : messages) hear(message);
        caller = callers_.erase(caller);
    }
}

void Ward::hear(const mpl::Message& message) {
    const std::string& body = message.body;
    switch (topic_of(message)) {
    case Topic::Crashed: return hear_crash(body);
    case Topic::Unwound: return hear_stack(body);
    case Topic::Terminated:
        // It is on its way out. Open MPI's launcher sends this to every rank as soon as one has left with a status.
        if (has_joined_ && has_concluded_) return;
        return note_mishap({Mishap::Kind::Terminated, plain_from<int>(body)}, std::nullopt);
    case Topic::SpeaksFor:
        program_ = plain_from<pid_t>(body);
        if (command_ == 0) command_ = program_;
        return;
    case Topic::Position: position_ = decode_message<WorldPosition>(body); return;
    case Topic::Vote: vote_ = vote_.value_or(body == kYes); return;
    case Topic::Joined: has_joined_ = true; return;
    case Topic::Profiled: return keep_profile(body);
    case Topic::Blocked:
        if (!is_running()) return;
        blockage_ = body;
        still_since_ = Clock::now();
        return;
    case Topic::Seen:
        if (!has_finished_) sighting_ = decode_message<Sighting>(body);
        return;
    case Topic::Answered:
        open_questions_ -= std::min(open_questions_, 1U);
        keep_profile(body);
        is_profile_fresh_ = !body.empty();
        return;
    case Topic::Finished:
        keep_profile(body);
        has_finished_ = true;
        still_since_ = Clock::now();
        if (parting_words_) note_mishap({Mishap::Kind::GaveUp}, std::exchange(parting_words_, std::nullopt));
        return;
    case Topic::Concluded:
        has_concluded_ = true;
        if (!body.empty()) unwritten_ = Problem{body};
        return;
    case Topic::Failed: return note_mishap({Mishap::Kind::Crashed}, decode_message<LastWords>(body));
    case Topic::GaveUp: parting_words_ = decode_message<LastWords>(body); return;
    case Topic::Hello:
    case Topic::Question:
    case Topic::Outcome:
    case Topic::Enrolled:
    case Topic::Refused:
    case Topic::ProfilePath:
    case Topic::Raised:
    case Topic::Testified:
    case Topic::Stalled:
    case Topic::Sounded:
    case Topic::Ended: return;
    }
}

void Ward::hear_crash(std::string_view body) {
    const auto note = plain_from<CrashNote>(body);
    const auto status = static_cast<std::uint32_t>(status_for_signal(note.signal));
    owes_stack_ = !failure_;
    note_mishap({Mishap::Kind::Crashed, note.signal}, LastWords{crash_cause(note), status});
}

void Ward::hear_stack(std::string_view body) {
    if (!std::exchange(owes_stack_, false) || !failure_ || !crashed_thread_) return;
    std::vector<std::uintptr_t> addresses(body.size() / sizeof(std::uintptr_t));
    std::copy_n(body.data(), addresses.size() * sizeof(std::uintptr_t), reinterpret_cast<char*>(addresses.data()));
    failure_->stack = backtrace_of(addresses, mpl::ModuleMap(crashed_thread_->peer()));
    if (addresses.size() == StackRecorder::kMostFrames)
        failure_->stack.push_back(remark("... and more calls than could be recorded"));
}

void Ward::note_mishap(Mishap mishap, std::optional<LastWords> words) {
    if (!mishap_) mishap_ = mishap;
    is_terminated_ = is_terminated_ || mishap.kind == Mishap::Kind::Terminated;
    if (failure_ || !words) return;
    failure_ = std::move(words);
    sighting_.reset();  // It showed the thread that has now failed.
}

void Ward::keep_profile(const std::string& profile) {
    if (has_finished_ || profile.empty()) return;
    profile_ = new_number_ ? renumbered_profile(profile, *new_number_) : profile;
    ++profile_edition_;
}

void Ward::renumber(Rank rank) {
    new_number_ = rank;
    profile_ = renumbered_profile(profile_, rank);
}

// Once the monitor has reaped its command, that id may be anyone's.
std::optional<pid_t> Ward::command() const {
    if (exit_status_ || command_ == 0) return std::nullopt;
    if (command_ == child_ || command_ == program_) return command_;
    const std::optional<mpl::ProcessStatus> status = mpl::status_of_process(command_);
    return status && status->parent == child_ ? command_ : program_;
}

void Ward::tell_outcome(bool is_agreed) {
    if (watcher_) post(*watcher_, Topic::Outcome, is_agreed ? kYes : kNo);
}

void Ward::send_signal(int signal) const {
    if (!exit_status_) kill(program_, signal);
}

void Ward::stop() const { send_signal(SIGSTOP); }

void Ward::destroy() {
    send_signal(SIGKILL);
    if (!exit_status_) kill(child_, SIGKILL);
    reap(0);
}

void Ward::ask() {
    if (!watcher_ || has_finished_ || has_concluded_) return;
    is_profile_fresh_ = false;
    post(*watcher_, Topic::Question);
    ++open_questions_;
}

void Ward::forget_answers() {
    sighting_.reset();
    is_profile_fresh_ = false;
}

Progress Ward::progress_over(Clock::duration time) const {
    if (Clock::now() - still_since_ < time) return Progress::Moving;
    if (has_finished_) return Progress::Finished;
    return blockage_.empty() ? Progress::Moving : Progress::Blocked;
}

std::string Ward::state() const {
    const bool has_stacks = sighting_ && !sighting_->threads.empty();
    if (failure_) return "";
    if (fatal_signal_) return "ended by " + signal_name(*fatal_signal_);
    if (!is_running()) return has_stacks ? "went on and finished" : "had finished";
    if (!blockage_.empty()) return blockage_;
    if (sighting_) return has_stacks ? "" : "no stack could be read";
    return watcher_ ? "gave no answer" : "not yet started, or not watched";
}

Testimony Ward::testimony() const {
    Testimony testimony;
    testimony.failure = failure_;
    testimony.sighting = sighting_.value_or(Sighting{});
    testimony.state = state();
    testimony.profile = profile_;
    testimony.is_profile_whole = has_finished_ || is_profile_fresh_;
    testimony.is_profile_written = has_concluded_ && !unwritten_ && !profile_.empty();
    testimony.has_ended_well = !is_running() && exit_status_.value_or(0) == 0;
    return testimony;
}

}  // namespace mc::census
