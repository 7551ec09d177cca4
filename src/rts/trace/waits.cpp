#include "rts/trace/waits.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace mc::rts {
namespace {

// Objects to visit: in all, and at least from each thread.
constexpr std::size_t kSearchBudget = std::size_t{1} << 19U;
constexpr std::size_t kLeastSearch = 32;

struct Referrer {
    const Thread* thread;
    std::size_t distance;
};

using Referrers = std::unordered_map<const Closure*, std::vector<Referrer>>;
using WaitsFor = std::unordered_map<const Thread*, const Thread*>;

// Breadth first, and never into another thread.
void search_from(const Program& program, const Thread& thread, std::size_t budget, Referrers& referrers) {
    std::vector<Closure*> queue{thread.stack.get()};
    std::unordered_set<const Closure*> seen{thread.stack.get()};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        if (const auto found = referrers.find(queue[next]); found != referrers.end()) {
            found->second.push_back({&thread, next});
        }
        if (queue.size() >= budget) continue;
        for_each_pointer(program, *queue[next], [&](Ref& slot) {
            if (queue.size() >= budget || slot->is(Kind::Thread) || slot->is(Kind::LoggedRead)) return;
            if (seen.insert(slot.get()).second) queue.push_back(slot.get());
        });
    }
}

const Thread* named_owner(const Machine& machine, const Thread& thread) {
    if (thread.state == ThreadState::OnTransaction) return machine.transaction_owner;
    const bool names_one = thread.state == ThreadState::OnBlackHole || thread.state == ThreadState::OnThrow;
    return names_one ? thread.blocked_on.get<Thread>() : nullptr;
}

class WaitGraph {
public:
    explicit WaitGraph(const Machine& machine) : machine_(machine) {
        for (const Thread* thread : machine.scheduler.threads()) {
            if (thread->has_ended()) continue;
            threads_.push_back(thread);
            for (const Closure* variable : awaited_variables(*thread)) {
                referrers_[variable];
                waiters_[variable].push_back(thread);
            }
            if (const Thread* owner = named_owner(machine, *thread)) waiters_[owner].push_back(thread);
        }
        if (referrers_.empty()) return;
        const std::size_t budget = std::max(kSearchBudget / threads_.size(), kLeastSearch);
        for (const Thread* thread : threads_) search_from(machine.program, *thread, budget, referrers_);
    }

    // Only for the threads that have no chance.
    WaitsFor waits() {
        const std::unordered_set<const Thread*> hopeful = threads_with_a_chance();
        WaitsFor waits;
        for (const Thread* thread : threads_) {
            if (hopeful.contains(thread)) continue;
            const Thread* const owner = named_owner(machine_, *thread);
            waits[thread] = owner != nullptr ? owner : likeliest_waker(*thread);
        }
        return waits;
    }

private:
    std::unordered_set<const Thread*> threads_with_a_chance() {
        std::unordered_map<const Thread*, std::vector<const Closure*>> variables_of;
        for (const auto& [variable, referrers] : referrers_) {
            for (const Referrer& referrer : referrers) variables_of[referrer.thread].push_back(variable);
        }
        std::vector<const Thread*> pending;
        for (const Thread* thread : threads_) {
            const bool waits_within = thread->state == ThreadState::OnMVar || thread->state == ThreadState::OnRetry;
            if (thread->waits_for_rank()) pending.push_back(thread);
            if (!waits_within && named_owner(machine_, *thread) == nullptr) pending.push_back(thread);
        }
        std::unordered_set<const Thread*> hopeful;
        std::unordered_set<const Closure*> served;
        const auto serve = [&](const Closure* object) {
            if (!served.insert(object).second) return;
            pending.insert(pending.end(), waiters_[object].begin(), waiters_[object].end());
        };
        while (!pending.empty()) {
            const Thread* const thread = pending.back();
            pending.pop_back();
            if (!hopeful.insert(thread).second) continue;
            serve(thread);
            for (const Closure* variable : variables_of[thread]) serve(variable);
        }
        return hopeful;
    }

    // Those that wait for a variable are no help to each other, unless one of them has taken it.
    const Thread* likeliest_waker(const Thread& waiter) {
        for (const Closure* variable : awaited_variables(waiter)) {
            const auto [known, is_new] = wakers_.emplace(variable, nullptr);
            if (is_new) known->second = likeliest_writer(*variable);
            if (known->second != nullptr) return known->second;
        }
        return nullptr;
    }

    const Thread* likeliest_writer(const Closure& variable) {
        const std::unordered_set<const Thread*> waiters(waiters_[&variable].begin(), waiters_[&variable].end());
        const std::uint64_t taker = variable.is(Kind::MVar) ? static_cast<const MVar&>(variable).taker : 0;
        const Referrer* nearest = nullptr;
        for (const Referrer& referrer : referrers_[&variable]) {
            if (waiters.contains(referrer.thread)) continue;
            if (referrer.thread->number == taker) return referrer.thread;
            if (nearest == nullptr || referrer.distance < nearest->distance) nearest = &referrer;
        }
        return nearest == nullptr ? nullptr : nearest->thread;
    }

    const Machine& machine_;
    std::vector<const Thread*> threads_;
    Referrers referrers_;
    std::unordered_map<const Closure*, std::vector<const Thread*>> waiters_;  // By variable, or by thread.
    std::unordered_map<const Closure*, const Thread*> wakers_;
};

}  // namespace

std::vector<Closure*> awaited_variables(const Thread& thread) {
    if (thread.state == ThreadState::OnMVar && !thread.waits_for_rank()) return {thread.blocked_on.get()};
    std::vector<Closure*> variables;
    if (thread.state != ThreadState::OnRetry) return variables;
    std::unordered_set<const Closure*> seen;
    for (Ref read = thread.reads; read; read = read.get<LoggedRead>()->earlier) {
        Closure* const variable = read.get<LoggedRead>()->variable.get();
        if (seen.insert(variable).second) variables.push_back(variable);
    }
    std::ranges::reverse(variables);
    return variables;
}

std::vector<WaitCycle> find_wait_cycles(const Machine& machine) {
    WaitsFor waits = WaitGraph(machine).waits();
    std::vector<WaitCycle> cycles;
    for (const Thread* thread : machine.scheduler.threads()) {
        WaitCycle path;
        while (thread != nullptr && waits.contains(thread)) {
            path.push_back(thread);
            thread = waits.extract(thread).mapped();
        }
        path.erase(path.begin(), std::ranges::find(path, thread));
        if (path.empty()) continue;
        std::rotate(path.begin(), std::ranges::min_element(path, {}, &Thread::number), path.end());
        cycles.push_back(std::move(path));
    }
    return cycles;
}

}  // namespace mc::rts
