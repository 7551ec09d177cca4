#include "rts/threads/stm.hpp"

#include <utility>
#include <vector>

#include "rts/threads/exceptions.hpp"
#include "rts/threads/thread.hpp"

namespace mc::rts {
namespace {

void store_field(Machine& machine, Closure& holder, Ref& field, Ref value) {
    field = value;
    machine.heap.record_write(holder);
}

void let_others_begin(Machine& machine) {
    machine.transaction_owner = nullptr;
    for (Thread* waiter : machine.transaction_waiters) machine.scheduler.wake(*waiter);
    machine.transaction_waiters.clear();
}

// The one that has waited longest goes first.
void wake_watchers(Machine& machine, const TVar& variable) {
    std::vector<Thread*> newest_first;
    for (Ref read = variable.watchers; read; read = read.get<LoggedRead>()->next_watcher) {
        newest_first.push_back(read.get<LoggedRead>()->thread.get<Thread>());
    }
    for (; !newest_first.empty(); newest_first.pop_back()) unblock(machine, *newest_first.back());
}

void start_watching(Machine& machine, Thread& thread) {
    for (Ref ref = thread.reads; ref; ref = ref.get<LoggedRead>()->earlier) {
        LoggedRead& read = *ref.get<LoggedRead>();
        TVar& variable = *read.variable.get<TVar>();
        read.thread = Ref::unlifted(&thread);
        store_field(machine, read, read.next_watcher, variable.watchers);
        if (auto* next = variable.watchers.get<LoggedRead>()) store_field(machine, *next, next->previous_watcher, ref);
        store_field(machine, variable, variable.watchers, ref);
    }
    thread.state = ThreadState::OnRetry;
}

}  // namespace

Next begin_transaction(Machine& machine, Ref transaction) {
    Thread& thread = machine.thread();
    if (machine.transaction_owner == &thread) {
        return raise(machine, machine.program.well_known(bytecode::WellKnown::NestedAtomically));
    }
    if (machine.transaction_owner != nullptr) {
        push_frame(machine, FrameKind::Begin, {transaction.bits});
        thread.state = ThreadState::OnTransaction;
        machine.transaction_waiters.push_back(&thread);
        return Next::leaving();
    }
    machine.transaction_owner = &thread;
    push_frame(machine, FrameKind::Atomically, {transaction.bits});
    push_frame(machine, FrameKind::Run, {transaction.bits});
    return Next::resuming();
}

void commit_transaction(Machine& machine) {
    Thread& thread = machine.thread();
    for (Ref write = std::exchange(thread.writes, Ref{}); write; write = write.get<LoggedWrite>()->earlier) {
        TVar& variable = *write.get<LoggedWrite>()->variable.get<TVar>();
        if (variable.committed == variable.current) continue;
        store_field(machine, variable, variable.committed, variable.current);
        wake_watchers(machine, variable);
    }
    thread.reads = Ref{};
    let_others_begin(machine);
}

void abort_transaction(Machine& machine, Thread& thread) {
    undo_writes(machine, thread, Ref{});
    thread.reads = Ref{};
    let_others_begin(machine);
}

Ref read_tvar(Machine& machine, TVar& variable) {
    Thread& thread = machine.thread();
    auto& read = machine.make<LoggedRead>(Kind::LoggedRead);
    read.variable = Ref::unlifted(&variable);
    read.earlier = thread.reads;
    read.thread = read.next_watcher = read.previous_watcher = Ref{};
    store_field(machine, thread, thread.reads, Ref::unlifted(&read));
    return variable.current;
}

void write_tvar(Machine& machine, TVar& variable, Ref value) {
    Thread& thread = machine.thread();
    auto& write = machine.make<LoggedWrite>(Kind::LoggedWrite);
    write.variable = Ref::unlifted(&variable);
    write.earlier = thread.writes;
    write.overwritten = variable.current;
    store_field(machine, thread, thread.writes, Ref::unlifted(&write));
    store_field(machine, variable, variable.current, value);
}

Next run_nested(Machine& machine, FrameKind kind, Ref action, Ref fallback) {
    push_frame(machine, kind, {fallback.bits, machine.thread().writes.bits});
    push_frame(machine, FrameKind::Run, {action.bits});
    return Next::resuming();
}

Next retry(Machine& machine) {
    Thread& thread = machine.thread();
    Frame frame = pop_frame(machine, thread);
    while (frame.kind() != FrameKind::CatchRetry && frame.kind() != FrameKind::Atomically) {
        MC_ASSERT(frame.kind() != FrameKind::Stop);
        frame = pop_frame(machine, thread);
    }
    if (frame.kind() == FrameKind::CatchRetry) {
        undo_writes(machine, thread, frame.pointer(1));
        push_frame(thread, FrameKind::Run, frame.link().stack(), {frame.words[0]});
        return Next::resuming();
    }
    push_frame(thread, FrameKind::Begin, frame.link().stack(), {frame.words[0]});
    undo_writes(machine, thread, Ref{});
    start_watching(machine, thread);
    let_others_begin(machine);
    return Next::leaving();
}

void undo_writes(Machine& machine, Thread& thread, Ref mark) {
    while (thread.writes != mark) {
        const LoggedWrite& write = *thread.writes.get<LoggedWrite>();
        TVar& variable = *write.variable.get<TVar>();
        store_field(machine, variable, variable.current, write.overwritten);
        store_field(machine, thread, thread.writes, write.earlier);
    }
}

void stop_watching(Machine& machine, Thread& thread) {
    for (Ref ref = std::exchange(thread.reads, Ref{}); ref; ref = ref.get<LoggedRead>()->earlier) {
        const LoggedRead& read = *ref.get<LoggedRead>();
        if (auto* previous = read.previous_watcher.get<LoggedRead>()) {
            store_field(machine, *previous, previous->next_watcher, read.next_watcher);
        } else {
            TVar& variable = *read.variable.get<TVar>();
            store_field(machine, variable, variable.watchers, read.next_watcher);
        }
        if (auto* next = read.next_watcher.get<LoggedRead>()) {
            store_field(machine, *next, next->previous_watcher, read.previous_watcher);
        }
    }
}

}  // namespace mc::rts
