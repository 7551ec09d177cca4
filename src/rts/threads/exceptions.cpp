#include "rts/threads/exceptions.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "rts/threads/stm.hpp"
#include "rts/threads/thread.hpp"
#include "rts/threads/wait_queue.hpp"
#include "rts/trace/failure.hpp"
#include "rts/trace/thread_dump.hpp"

namespace mc::rts {
namespace {

void redirect_thunk(Machine& machine, Ref thunk, Closure& replacement) {
    thunk->become(Kind::Indirection);
    thunk.get<Indirection>()->target = Ref::unevaluated(&replacement);
    machine.heap.record_write(*thunk);
}

// The Catch frame has been popped. Its handler runs masked, and on the cost-centre stack of the `catch`.
void enter_handler(Thread& thread, Frame frame, Ref exception) {
    const Ref handler = frame.pointer(0);
    const Word saved = frame.words[1];
    const StackId stack = frame.link().stack();
    thread.masking = static_cast<Masking>(saved);
    if (thread.masking == Masking::Unmasked) {
        push_frame(thread, FrameKind::RestoreMask, stack, {saved});
        thread.masking = Masking::Interruptible;
    }
    push_frame(thread, FrameKind::Handle, stack, {handler.bits, exception.bits});
}

bool can_be_interrupted(const Thread& thread) {
    if (thread.masking != Masking::Interruptible) return thread.masking == Masking::Unmasked;
    switch (thread.state) {
    case ThreadState::OnMVar:
    case ThreadState::OnThrow:
    case ThreadState::OnRetry:
    case ThreadState::OnTimer:
    case ThreadState::OnFile: return true;
    case ThreadState::Runnable:
    case ThreadState::Finished:
    case ThreadState::Died:
    case ThreadState::OnBlackHole:
    case ThreadState::OnTransaction: return false;
    }
    return false;
}

// The work that an asynchronous exception has taken off a stack since the last update frame.
class FrozenFrames {
public:
    void add_below(Frame frame) {
        const Word* const end = frame.words + frame.layout->size_words + 1;
        reversed_.insert(reversed_.end(), std::make_reverse_iterator(end),
                         std::make_reverse_iterator<const Word*>(frame.words));
    }

    void replace_with(FrameKind kind, Ref operand, StackId stack) {
        reversed_ = {Link::to(kind, stack).bits, operand.bits};
    }

    void suspend(Machine& machine, Ref thunk, StackId stack) {
        auto& suspension = machine.make<Suspension>(Kind::Suspension, kWordsOf<Suspension> + reversed_.size());
        suspension.birth = thunk->birth;
        suspension.frame_words = reversed_.size();
        std::reverse_copy(reversed_.begin(), reversed_.end(), suspension.frames());
        redirect_thunk(machine, thunk, suspension);
        replace_with(FrameKind::Evaluate, Ref::unevaluated(&suspension), stack);
    }

private:
    std::vector<Word> reversed_;
};

Next carry_on(const Thread& thread) { return thread.has_ended() ? Next::leaving() : Next::resuming(); }

Next unwind(Machine& machine, Ref exception, Unwinding unwinding) {
    Thread& thread = machine.thread();
    Failure* failure = nullptr;
    for (;;) {
        const Frame frame = pop_frame(machine, thread);
        unwinding.pass(frame);
        if (frame.kind() == FrameKind::Update) {
            if (failure == nullptr) {
                failure = &machine.make<Failure>(Kind::Failure);
                failure->exception = exception;
            }
            redirect_thunk(machine, frame.pointer(0), *failure);
        } else if (frame.kind() == FrameKind::Catch) {
            unwinding.stop();
            enter_handler(thread, frame, exception);
            return Next::resuming();
        } else if (frame.kind() == FrameKind::CatchStm) {
            unwinding.stop();
            undo_writes(machine, thread, frame.pointer(1));
            push_frame(thread, FrameKind::Handle, frame.link().stack(), {frame.words[0], exception.bits});
            return Next::resuming();
        } else if (frame.kind() == FrameKind::Atomically) {
            abort_transaction(machine, thread);
        } else if (frame.kind() == FrameKind::Stop) {
            end_thread(machine, thread, ThreadState::Died);
            return Next::leaving();
        }
    }
}

}  // namespace

Next raise(Machine& machine, Ref exception) {
    return unwind(machine, exception, {machine, machine.thread(), machine.registers.stack(), exception});
}

Next raise_again(Machine& machine, Ref exception, Ref raised) {
    return unwind(machine, exception, {machine, machine.thread(), exception, raised});
}

void raise_asynchronously(Machine& machine, Thread& thread, Ref exception) {
    unblock(machine, thread);
    Unwinding unwinding(machine, thread, top_frame(machine, thread).link().stack(), exception);
    FrozenFrames frozen;
    for (;;) {
        const Frame frame = pop_frame(machine, thread);
        unwinding.pass(frame);
        if (frame.kind() == FrameKind::Update) {
            frozen.suspend(machine, frame.pointer(0), frame.link().stack());
        } else if (frame.kind() == FrameKind::Catch) {
            unwinding.stop();
            enter_handler(thread, frame, exception);
            machine.heap.record_write(thread.chunk());
            wake_hole_waiters(machine, thread);
            return;
        } else if (frame.kind() == FrameKind::Atomically) {
            abort_transaction(machine, thread);
            frozen.replace_with(FrameKind::Begin, frame.pointer(0), frame.link().stack());
        } else if (frame.kind() == FrameKind::Stop) {
            end_thread(machine, thread, ThreadState::Died);
            return;
        } else {
            frozen.add_below(frame);
        }
    }
}

void report_deadlocks(Machine& machine, std::span<Thread* const> threads) {
    using bytecode::WellKnown;
    if (std::ranges::find(threads, machine.main_thread) != threads.end()) {
        machine.threads_at_deadlock = thread_dump(machine);
    }
    for (Thread* thread : threads) {
        // Telling one may have woken another. One that waits to throw is woken by its target, if that is told too.
        if (thread->state == ThreadState::Runnable || thread->has_ended()) continue;
        if (thread->state == ThreadState::OnThrow && threads.size() > 1) continue;
        WellKnown exception = WellKnown::BlockedIndefinitelyOnMVar;
        if (thread->state == ThreadState::OnBlackHole) exception = WellKnown::NonTermination;
        if (thread->state == ThreadState::OnRetry) exception = WellKnown::BlockedIndefinitelyOnStm;
        raise_asynchronously(machine, *thread, machine.program.well_known(exception));
    }
}

Next throw_to(Machine& machine, Thread& target, Ref exception) {
    Thread& thread = machine.thread();
    if (target.has_ended()) return Next::resuming();
    if (&target == &thread || can_be_interrupted(target)) {
        raise_asynchronously(machine, target, exception);
        return machine.main_thread == nullptr ? Next::leaving() : carry_on(thread);
    }
    push_frame(machine, FrameKind::ThrowTo, {Ref::unlifted(&target).bits, exception.bits});
    WaitQueue(target.throwers).push_back(thread);
    return block_on(machine, target, ThreadState::OnThrow);
}

bool receive_exception(Machine& machine, Thread& thread) {
    Thread* const thrower = WaitQueue(thread.throwers).front();
    if (thrower == nullptr || !can_be_interrupted(thread)) return false;
    const Ref exception = top_frame(machine, *thrower).pointer(1);
    complete_operation(machine, *thrower, machine.program.nothing());
    raise_asynchronously(machine, thread, exception);
    return true;
}

Next run_with_handler(Machine& machine, Ref action, Ref handler) {
    push_frame(machine, FrameKind::Catch, {handler.bits, static_cast<Word>(machine.thread().masking)});
    push_frame(machine, FrameKind::Run, {action.bits});
    return Next::resuming();
}

Next run_with_masking(Machine& machine, Ref action, Masking masking) {
    Thread& thread = machine.thread();
    // A RestoreMask frame on top already decides the state afterwards. Reusing it keeps a masked loop from growing.
    const Frame top = top_frame(machine, thread);
    if (top.kind() != FrameKind::RestoreMask) {
        if (masking != thread.masking) push_frame(machine, FrameKind::RestoreMask, {static_cast<Word>(thread.masking)});
    } else if (top.words[0] == static_cast<Word>(masking)) {
        pop_frame(machine, thread);
    }
    thread.masking = masking;
    push_frame(machine, FrameKind::Run, {action.bits});
    receive_exception(machine, thread);
    return carry_on(thread);
}

Next restore_masking(Machine& machine, Masking masking, Ref result) {
    Thread& thread = machine.thread();
    thread.masking = masking;
    if (!thread.throwers) return Next::returning(result);
    push_frame(machine, FrameKind::Return, {result.bits});
    receive_exception(machine, thread);
    return carry_on(thread);
}

Next thaw(Machine& machine, Suspension& suspension) {
    Thread& thread = machine.thread();
    push_frame(machine, FrameKind::Update, {Ref::unevaluated(&suspension).bits});
    const std::span<Word> frames = frame_words(suspension);
    if (thread.chunk().used_words() + frames.size() + machine.program.frame_room_words >
        thread.chunk().capacity_words) {
        grow_stack(machine, thread, frames.size());
    }
    thread.chunk().top = std::copy(frames.begin(), frames.end(), thread.chunk().top);
    suspension.become(Kind::BlackHole);
    suspension.result = reinterpret_cast<Word>(&thread);
    return Next::resuming();
}

}  // namespace mc::rts
