#include "rts/threads/thread.hpp"

#include <new>

#include "rts/threads/exceptions.hpp"
#include "rts/threads/stm.hpp"
#include "rts/threads/wait_queue.hpp"

namespace mc::rts {

Thread& spawn(Machine& machine, Ref action, Masking masking) {
    Thread& thread = *new (machine.heap.allocate_old(kWordsOf<Thread>)) Thread{};
    thread.become(Kind::Thread);
    thread.birth = machine.registers.stack();
    thread.masking = masking;
    machine.stacks.allocated_words(thread.birth) += kWordsOf<Thread>;
    start_stack(machine, thread);
    push_frame(thread, FrameKind::Run, thread.birth, {action.bits});
    machine.scheduler.add(thread);
    return thread;
}

void end_turn_soon(Machine& machine) {
    constexpr std::size_t kWordsLeftInTurn = 4096 / kWordBytes;
    Registers& registers = machine.registers;
    if (registers.end_of_turn != nullptr) return;
    registers.end_of_turn = registers.heap_pointer + kWordsLeftInTurn;
    set_limits(machine);
}

void end_thread(Machine& machine, Thread& thread, ThreadState state) {
    thread.state = state;
    machine.heap.give_back(thread.chunk());
    thread.stack = Ref{};
    wake_hole_waiters(machine, thread);
    while (Thread* thrower = WaitQueue(thread.throwers).front()) unblock(machine, *thrower);
    if (&thread == machine.main_thread) {
        if (state == ThreadState::Died && machine.exit_status == 0) machine.exit_status = 1;
        machine.main_thread = nullptr;
    }
}

Next block_on(Machine& machine, Closure& object, ThreadState state) {
    Thread& thread = machine.thread();
    thread.state = state;
    thread.blocked_on = Ref::unlifted(&object);
    machine.heap.record_write(thread);
    return Next::leaving();
}

void unblock(Machine& machine, Thread& thread) {
    if (&thread != machine.main_thread && (thread.state == ThreadState::OnMVar || thread.state == ThreadState::OnRetry))
        ++machine.statistics.wakeups;
    switch (thread.state) {
    case ThreadState::Runnable:
    case ThreadState::Finished:
    case ThreadState::Died: return;
    case ThreadState::OnMVar: WaitQueue(thread.blocked_on.get<MVar>()->waiters).remove(thread); break;
    case ThreadState::OnBlackHole: WaitQueue(thread.blocked_on.get<Thread>()->hole_waiters).remove(thread); break;
    case ThreadState::OnThrow: WaitQueue(thread.blocked_on.get<Thread>()->throwers).remove(thread); break;
    case ThreadState::OnRetry: stop_watching(machine, thread); break;
    case ThreadState::OnTimer:
    case ThreadState::OnFile: machine.scheduler.cancel_wait(thread); break;
    case ThreadState::OnTransaction: std::erase(machine.transaction_waiters, &thread); break;
    }
    machine.scheduler.wake(thread);
}

void complete_operation(Machine& machine, Thread& thread, Ref result) {
    const StackId stack = pop_frame(machine, thread).link().stack();
    push_frame(thread, FrameKind::Return, stack, {result.bits});
    machine.heap.record_write(thread.chunk());
    unblock(machine, thread);
}

Next meet_black_hole(Machine& machine, BlackHole& hole) {
    Thread& owner = *hole.owner;
    if (&owner == &machine.thread()) {
        return raise(machine, machine.program.well_known(bytecode::WellKnown::NonTermination));
    }
    push_frame(machine, FrameKind::Evaluate, {Ref::unevaluated(&hole).bits});
    WaitQueue(owner.hole_waiters).push_back(machine.thread());
    return block_on(machine, owner, ThreadState::OnBlackHole);
}

void wake_hole_waiters(Machine& machine, Thread& owner) {
    Thread* waiter = WaitQueue(owner.hole_waiters).front();
    if (waiter == nullptr) return;
    for (const Thread* const last = waiter->previous.get<Thread>();;) {
        Thread* const following = waiter->next.get<Thread>();
        // A collection may have redirected the frame to whatever the black hole has become, even to another one.
        const Ref wanted = top_frame(machine, *waiter).pointer(0);
        if (!wanted->is(Kind::BlackHole) || wanted.get<BlackHole>()->owner != &owner) unblock(machine, *waiter);
        if (waiter == last) return;
        waiter = following;
    }
}

}  // namespace mc::rts
