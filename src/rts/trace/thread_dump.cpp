#include "rts/trace/thread_dump.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "rts/machine/peers.hpp"
#include "rts/trace/backtrace.hpp"
#include "rts/trace/waits.hpp"

namespace mc::rts {
namespace {

// Of entries in a section, and of threads or variables in a line.
constexpr std::size_t kMostEntries = 40;
constexpr std::size_t kMostInLine = 12;

using Threads = std::vector<const Thread*>;

// `threads 2-5,9`, in the order given.
std::string thread_list(const Threads& threads) {
    std::string text = threads.size() == 1 ? "thread " : "threads ";
    for (std::size_t first = 0, ranges = 0; first < threads.size(); ++ranges) {
        if (ranges == kMostInLine) return fmt::format("{} and {} more", text, threads.size() - first);
        std::size_t last = first;
        while (last + 1 < threads.size() && threads[last + 1]->number == threads[last]->number + 1) ++last;
        text += fmt::format("{}{}", first == 0 ? "" : ",", threads[first]->number);
        if (last > first) text += fmt::format("-{}", threads[last]->number);
        first = last + 1;
    }
    return text;
}

std::string label_of(const Thread& thread) {
    if (thread.label) return fmt::format(" {:?}", thread.label.get<ByteArray>()->text());
    return thread.number == 1 ? " (main)" : "";
}

Threads queue_at(Ref head) {
    Threads queue;
    for (Ref member = head; member;) {
        queue.push_back(member.get<Thread>());
        member = queue.back()->next == head ? Ref{} : queue.back()->next;
    }
    return queue;
}

std::string section(std::string_view title, const std::vector<std::string>& entries, std::size_t count) {
    if (count == 0) return "";
    std::string text = fmt::format("{}:\n", title);
    const std::size_t shown = std::min(entries.size(), kMostEntries);
    for (std::size_t index = 0; index < shown; ++index) text += "  " + entries[index];
    return count > shown ? text + fmt::format("  ... and {} more\n", count - shown) : text;
}

class Dump {
public:
    explicit Dump(const Machine& machine) : machine_(machine) {
        for (const Thread* thread : machine.scheduler.threads()) {
            for (Closure* variable : awaited_variables(*thread)) {
                const auto [known, is_new] = numbers_.emplace(variable, variables_.size() + 1);
                if (is_new) variables_.push_back({variable, {}});
                variables_[known->second - 1].waiters.push_back(thread);
            }
        }
    }

    std::string text() const { return run_queue() + threads() + queues() + cycles(); }

private:
    struct Variable {
        Closure* object;
        Threads waiters;
    };

    std::string name_of(const Closure& variable) const {
        return fmt::format("{} {}", variable.is(Kind::MVar) ? "MVar" : "TVar", numbers_.at(&variable));
    }

    // What follows the name of its state.
    std::string awaited(const Thread& thread) const {
        if (thread.waits_for_rank()) return "for " + machine_.peers->describe_wait(thread);
        if (thread.state == ThreadState::OnMVar) {
            const FrameKind operation = machine_.program.frame_below(thread.chunk().top).kind();
            const char* const verb = operation == FrameKind::TakeMVar  ? "take"
                                     : operation == FrameKind::PutMVar ? "fill"
                                                                       : "read";
            return fmt::format("to {} {}", verb, name_of(*thread.blocked_on));
        }
        if (thread.state == ThreadState::OnRetry) {
            std::string names;
            const std::vector<Closure*> variables = awaited_variables(thread);
            for (std::size_t index = 0; index < std::min(variables.size(), kMostInLine); ++index) {
                names += (index == 0 ? "" : ", ") + name_of(*variables[index]);
            }
            if (variables.size() > kMostInLine) names += ", ...";
            return variables.empty() ? "having read no TVar" : "for a change to " + names;
        }
        if (thread.state == ThreadState::OnTransaction) {
            return fmt::format("for the transaction of thread {}", machine_.transaction_owner->number);
        }
        if (thread.state == ThreadState::OnFile) {
            return fmt::format("for descriptor {}", machine_.scheduler.file_wait(thread).descriptor);
        }
        if (thread.state != ThreadState::OnBlackHole && thread.state != ThreadState::OnThrow) return "";
        return fmt::format(
            fmt::runtime(thread.state == ThreadState::OnThrow ? "for thread {} to unmask" : "for a thunk of thread {}"),
            thread.blocked_on.get<Thread>()->number);
    }

    std::string run_queue() const {
        Threads queue;
        if (const Thread* running = machine_.registers.thread; running && running->state == ThreadState::Runnable) {
            queue.push_back(running);
        }
        for (const Thread* thread : machine_.scheduler.run_queue()) {
            if (!thread->has_ended()) queue.push_back(thread);
        }
        return fmt::format("Run queue: {}\n", queue.empty() ? "empty" : thread_list(queue));
    }

    std::string threads() const {
        std::unordered_map<std::string, std::size_t> index_of;
        std::vector<std::pair<std::string, Threads>> groups;
        std::size_t left_out = 0;
        for (const Thread* thread : machine_.scheduler.threads()) {
            const std::string detail = awaited(*thread);
            std::string entry = fmt::format(
                "{}: {}{}{}{}\n", label_of(*thread), state_name(machine_, *thread), detail.empty() ? "" : ", ", detail,
                thread->masking == Masking::Unmasked || thread->has_ended() ? "" : ", masked");
            entry += backtrace_text(backtrace_of(machine_, *thread), 4);
            if (!index_of.contains(entry) && groups.size() == kMostEntries) {
                ++left_out;
                continue;
            }
            const auto [known, is_new] = index_of.emplace(entry, groups.size());
            if (is_new) groups.push_back({entry, {}});
            groups[known->second].second.push_back(thread);
        }
        std::vector<std::string> entries;
        entries.reserve(groups.size());
        for (const auto& [entry, members] : groups) entries.push_back(thread_list(members) + entry);
        return section("Threads", entries, entries.size() + left_out);
    }

    std::string queue_on(const Variable& variable) const {
        std::string text = name_of(*variable.object);
        Threads queue = variable.waiters;
        if (variable.object->is(Kind::MVar)) {
            const auto& mvar = static_cast<const MVar&>(*variable.object);
            text += mvar.value        ? ", full"
                    : mvar.taker == 0 ? ", never taken"
                                      : fmt::format(", taken by thread {}", mvar.taker);
            queue = queue_at(mvar.waiters);
        }
        const Backtrace birth = backtrace_of(machine_, variable.object->birth);
        if (!birth.empty()) text += ", made in " + frame_text(birth.front());
        return fmt::format("{}: {}\n", text, thread_list(queue));
    }

    std::string queues() const {
        std::vector<std::string> entries;
        for (const Variable& variable : std::span(variables_).first(std::min(variables_.size(), kMostEntries))) {
            entries.push_back(queue_on(variable));
        }
        const std::size_t left_out = variables_.size() - entries.size();
        const auto add = [&](std::string_view what, const Thread& owner, const Threads& queue) {
            if (queue.empty()) return;
            entries.push_back(fmt::format("{} thread {}: {}\n", what, owner.number, thread_list(queue)));
        };
        for (const Thread* thread : machine_.scheduler.threads()) {
            add("thunks of", *thread, queue_at(thread->hole_waiters));
            add("exceptions for", *thread, queue_at(thread->throwers));
        }
        if (const Thread* owner = machine_.transaction_owner) {
            add("transaction of", *owner, {machine_.transaction_waiters.begin(), machine_.transaction_waiters.end()});
        }
        return section("Queues", entries, entries.size() + left_out);
    }

    std::string cycles() const {
        std::vector<std::string> entries;
        for (const WaitCycle& cycle : find_wait_cycles(machine_)) {
            std::string text;
            for (const Thread* thread : std::span(cycle).first(std::min(cycle.size(), kMostInLine))) {
                text += thread_name(*thread) + " -> ";
            }
            if (cycle.size() > kMostInLine) text += fmt::format("{} more -> ", cycle.size() - kMostInLine);
            entries.push_back(fmt::format("{}thread {}\n", text, cycle.front()->number));
        }
        return section("Cycles of waits", entries, entries.size());
    }

    const Machine& machine_;
    std::vector<Variable> variables_;
    std::unordered_map<const Closure*, std::size_t> numbers_;  // One more than the index.
};

}  // namespace

std::string thread_dump(const Machine& machine) { return Dump(machine).text(); }

std::string thread_name(const Thread& thread) { return fmt::format("thread {}{}", thread.number, label_of(thread)); }

std::string_view state_name(const Machine& machine, const Thread& thread) {
    switch (thread.state) {
    case ThreadState::Runnable: return "runnable";
    case ThreadState::Finished: return "finished";
    case ThreadState::Died: return "killed";
    case ThreadState::OnMVar: return thread.waits_for_rank() ? "blocked on another rank" : "blocked on an MVar";
    case ThreadState::OnBlackHole: return "blocked on a black hole";
    case ThreadState::OnThrow: return "blocked on a thrown exception";
    case ThreadState::OnRetry:
    case ThreadState::OnTransaction: return "blocked on STM";
    case ThreadState::OnTimer: return "blocked on a delay";
    case ThreadState::OnFile:
        return machine.scheduler.file_wait(thread).events == POLLIN ? "blocked on a read" : "blocked on a write";
    }
    mpl::broken_invariant("thread has no known state");
}

}  // namespace mc::rts
