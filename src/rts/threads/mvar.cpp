#include "rts/threads/mvar.hpp"

#include <utility>

#include "rts/threads/thread.hpp"
#include "rts/threads/wait_queue.hpp"

namespace mc::rts {

Ref try_take_mvar(Machine& machine, MVar& mvar) {
    const Ref value = std::exchange(mvar.value, Ref{});
    if (!value) return value;
    mvar.taker = machine.thread().number;
    if (Thread* putter = WaitQueue(mvar.waiters).front()) {
        mvar.value = top_frame(machine, *putter).pointer(1);
        machine.heap.record_write(mvar);
        complete_operation(machine, *putter, machine.program.nothing());
    }
    return value;
}

bool try_put_mvar(Machine& machine, MVar& mvar, Ref value) {
    if (mvar.value) return false;
    while (Thread* waiter = WaitQueue(mvar.waiters).front()) {
        const bool takes = top_frame(machine, *waiter).kind() == FrameKind::TakeMVar;
        complete_operation(machine, *waiter, value);
        if (takes) {
            mvar.taker = waiter->number;
            return true;
        }
    }
    mvar.value = value;
    machine.heap.record_write(mvar);
    return true;
}

Next take_mvar(Machine& machine, MVar& mvar) {
    if (const Ref value = try_take_mvar(machine, mvar)) return Next::returning(value);
    push_frame(machine, FrameKind::TakeMVar, {Ref::unlifted(&mvar).bits});
    WaitQueue(mvar.waiters).push_back(machine.thread());
    return block_on(machine, mvar, ThreadState::OnMVar);
}

Next read_mvar(Machine& machine, MVar& mvar) {
    if (mvar.value) return Next::returning(mvar.value);
    push_frame(machine, FrameKind::ReadMVar, {Ref::unlifted(&mvar).bits});
    WaitQueue(mvar.waiters).push_front(machine.thread());  // Every reader sees the very next value.
    return block_on(machine, mvar, ThreadState::OnMVar);
}

Next put_mvar(Machine& machine, MVar& mvar, Ref value) {
    if (try_put_mvar(machine, mvar, value)) return Next::resuming();
    push_frame(machine, FrameKind::PutMVar, {Ref::unlifted(&mvar).bits, value.bits});
    WaitQueue(mvar.waiters).push_back(machine.thread());
    return block_on(machine, mvar, ThreadState::OnMVar);
}

}  // namespace mc::rts
