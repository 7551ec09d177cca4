#include "rts/collection/collect.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "mpl/clock.hpp"
#include "rts/machine/peers.hpp"
#include "rts/storage/collector.hpp"
#include "rts/storage/sanity.hpp"
#include "rts/threads/exceptions.hpp"
#include "rts/threads/thread.hpp"

namespace mc::rts {
namespace {

struct Findings {
    std::uint64_t copied_bytes;
    std::vector<Thread*> deadlocked;
    std::vector<Ref> finalizers;
};

// A blocked thread is no root: it lives only while something that could wake it does.
void keep_roots(Machine& machine, Collector& collector) {
    const auto keep = [&](Closure& root) { collector.keep(root); };
    machine.scheduler.forget_ended();
    machine.scheduler.for_each_live_root(keep);
    for (Thread* waiter : machine.transaction_waiters) keep(*waiter);
    for (const Foreign::Callback& callback : machine.foreign.callbacks) {
        keep(*callback.caller);
        if (callback.thread->has_ended()) keep(*callback.thread);
    }
    machine.foreign.memory.for_each_root(keep);
    if (machine.registers.thread != nullptr) keep(machine.thread());
    for (const std::uint32_t index : machine.program.image().well_known) keep(*machine.program.statics()[index]);
}

std::vector<Thread*> revive_deadlocked(Machine& machine, Collector& collector) {
    std::vector<Thread*> deadlocked;
    for (Thread* thread : machine.scheduler.threads()) {
        if (!collector.is_alive(Ref::unlifted(thread))) deadlocked.push_back(thread);
    }
    for (Thread* thread : deadlocked) collector.keep(*thread);
    collector.drain();
    return deadlocked;
}

Findings trace_heap(Machine& machine, Collection collection) {
    Findings findings{};
    Collector collector(machine.heap, machine.program, machine.stacks.nodes().size(), collection);
    machine.weak_pointers.begin(collector);
    if (collector.is_major()) keep_roots(machine, collector);
    if (machine.peers != nullptr) machine.peers->keep_roots(collector);
    collector.drain();
    machine.weak_pointers.keep_those_with_live_keys(collector);
    if (collector.is_major()) {
        // They will run again, so what only they hold is not finalized.
        findings.deadlocked = revive_deadlocked(machine, collector);
        machine.weak_pointers.keep_those_with_live_keys(collector);
    }
    findings.finalizers = machine.weak_pointers.kill_the_rest(collector);
    collector.keep_held();
    if (machine.peers != nullptr) machine.peers->sweep(collector);
    machine.stable_names.sweep(collector);
    findings.copied_bytes = collector.finish();
    return findings;
}

Findings trace_and_count(Machine& machine, Collection collection) {
    const std::uint64_t wall_start = mpl::wall_time_ns();
    Findings findings = trace_heap(machine, collection);
    const std::uint64_t pause_ns = mpl::wall_time_ns() - wall_start;

    Statistics& statistics = machine.statistics;
    CollectionStatistics& totals = collection == Collection::Major ? statistics.major : statistics.minor;
    ++totals.count;
    totals.copied_bytes += findings.copied_bytes;
    totals.wall_ns += pause_ns;
    totals.longest_pause_ns = std::max(totals.longest_pause_ns, pause_ns);
    if (collection == Collection::Major) {
        statistics.live_bytes = machine.heap.survivor_bytes();
        statistics.max_live_bytes = std::max(statistics.max_live_bytes, statistics.live_bytes);
        statistics.max_stack_bytes = std::max(statistics.max_stack_bytes, machine.heap.stack_bytes());
    }
    return findings;
}

void start_finalizers(Machine& machine, std::vector<Ref>& finalizers) {
    machine.foreign.memory.run_finalizers(machine.foreign.finalizers, finalizers);
    const StackId stack = machine.registers.stack();
    for (const Ref finalizer : finalizers) {
        machine.registers.set_stack(finalizer->birth);
        spawn(machine, finalizer, Masking::Unmasked);
    }
    machine.registers.set_stack(stack);
}

// Checks are spaced by the size of the heap, or a large one with a small nursery would take quadratic time.
void check_sanity_if_due(Machine& machine) {
    const std::uint64_t allocated_bytes = machine.stacks.allocated_bytes();
    if (allocated_bytes < machine.next_sanity_check_bytes) return;
    std::vector<Closure*> roots;
    machine.for_each_root([&](Closure& root) { roots.push_back(&root); });
    if (machine.peers != nullptr) machine.peers->for_each_root([&](Ref root) { roots.push_back(root.get()); });
    SanityCheck check(machine.heap, machine.program);
    if (const std::string fault = check.find_fault(roots); !fault.empty()) {
        mpl::broken_invariant("the heap is corrupt: " + fault);
    }
    machine.next_sanity_check_bytes = allocated_bytes + 2 * check.checked_bytes();
}

// The main thread then has some allocation in hand, with which to clean up and report, before it is told again.
void enforce_heap_limit(Machine& machine, std::uint64_t live_bytes) {
    constexpr std::uint64_t kGraceBytes = std::uint64_t{1} << 20U;
    const std::optional<std::uint64_t> limit = machine.options.max_heap_bytes;
    if (!limit || live_bytes <= *limit) return;
    const std::uint64_t allocated_bytes = machine.stacks.allocated_bytes();
    if (machine.main_thread == nullptr || allocated_bytes < machine.next_heap_overflow_bytes) return;
    if (machine.foreign.is_waiting_for_c(machine.main_thread)) return;
    raise_asynchronously(machine, *machine.main_thread, machine.program.well_known(bytecode::WellKnown::HeapOverflow));
    machine.next_heap_overflow_bytes = machine.stacks.allocated_bytes() + kGraceBytes;
}

}  // namespace

void collect(Machine& machine, Collection collection) {
    const Activity interrupted = machine.statistics.activity.exchange(Activity::Collecting);
    machine.foreign.memory.begin_collection();
    const auto observer_wants = [&](bool (Observer::*question)()) {
        return collection == Collection::Minor && machine.observer != nullptr && (machine.observer->*question)();
    };
    if (machine.heap.needs_major() || observer_wants(&Observer::wants_major_instead)) collection = Collection::Major;
    Findings findings = trace_and_count(machine, collection);
    start_finalizers(machine, findings.finalizers);
    if (observer_wants(&Observer::wants_major_too)) {
        collection = Collection::Major;
        findings = trace_and_count(machine, collection);
        start_finalizers(machine, findings.finalizers);
    }
    machine.statistics.max_heap_bytes = std::max(machine.statistics.max_heap_bytes, machine.heap.survivor_bytes());
    if (machine.options.check_heap) check_sanity_if_due(machine);

    if (machine.observer != nullptr) {
        machine.statistics.activity = Activity::Observing;
        machine.observer->after_collection(machine, collection);
    }
    std::uint64_t live_bytes = machine.heap.survivor_bytes() + machine.heap.stack_bytes();
    for (Closure* dead : machine.heap.recent_large().dead)
        live_bytes -= size_words(machine.program, *dead) * kWordBytes;
    machine.heap.end_collection();
    machine.foreign.memory.end_collection();
    machine.statistics.activity = interrupted;

    report_deadlocks(machine, findings.deadlocked);
    if (collection == Collection::Major) enforce_heap_limit(machine, live_bytes);
}

}  // namespace mc::rts
