// The primitives for exceptions, threads, transactions and weak pointers, whose work is done in threads/ and storage/.
#include <algorithm>

#include "mpl/clock.hpp"
#include "rts/collection/collect.hpp"
#include "rts/primitives/define.hpp"
#include "rts/threads/exceptions.hpp"
#include "rts/threads/mvar.hpp"
#include "rts/threads/stm.hpp"
#include "rts/threads/thread.hpp"

namespace mc::rts {
namespace {

using enum Primitive;

// Whether there is a value, and the value or something harmless.
std::tuple<bool, Ref> perhaps(const Machine& machine, Ref value) {
    return {static_cast<bool>(value), value ? value : machine.program.nothing()};
}

template <Primitive kPrimitive, Masking kMasking>
void define_masking(PrimitiveTable& table) {
    define<kPrimitive>(table, [](Machine& machine, Ref action) { return run_with_masking(machine, action, kMasking); });
}

void define_exceptions(PrimitiveTable& table) {
    const auto raise_exception = [](Machine& machine, Ref exception) { return raise(machine, exception); };
    define<Raise>(table, raise_exception);
    define<RaiseInOrder>(table, raise_exception);
    define<Catch>(table,
                  [](Machine& machine, Ref action, Ref handler) { return run_with_handler(machine, action, handler); });
    define_masking<Mask, Masking::Interruptible>(table);
    define_masking<MaskUninterruptible, Masking::Uninterruptible>(table);
    define_masking<Unmask, Masking::Unmasked>(table);
    define<MaskingState>(table, [](Machine& machine) { return static_cast<Word>(machine.thread().masking); });
}

Next sleep_for(Machine& machine, Int microseconds) {
    constexpr Int kCenturyMicroseconds = Int{100} * 365 * 24 * 3600 * 1'000'000;
    const auto duration_ns = static_cast<Word>(std::clamp<Int>(microseconds, 0, kCenturyMicroseconds)) * 1000;
    machine.scheduler.sleep_until(machine.thread(), mpl::wall_time_ns() + duration_ns);
    return Next::leaving();
}

void define_threads(PrimitiveTable& table) {
    define<Fork>(table, [](Machine& machine, Ref action) {
        end_turn_soon(machine);
        return Ref::unlifted(&spawn(machine, action, machine.thread().masking));
    });
    define<Yield>(table, [](Machine& machine) {
        machine.registers.time_slice_is_over = true;
        return Next::leaving();
    });
    define<MyThread>(table, [](Machine& machine) { return Ref::unlifted(&machine.thread()); });
    define<ThreadNumber>(table, [](Thread& thread) { return thread.number; });
    define<KillThread>(
        table, [](Machine& machine, Thread& target, Ref exception) { return throw_to(machine, target, exception); });
    define<Delay>(table, [](Machine& machine, Int microseconds) { return sleep_for(machine, microseconds); });
    define<LabelThread>(table, [](Machine& machine, Thread& thread, Ref label) {
        thread.label = label;
        machine.heap.record_write(thread);
    });
    define<ThreadStatus>(table, [](Thread& thread) {
        if (thread.state == ThreadState::OnTransaction) return static_cast<Word>(ThreadState::Runnable);
        return static_cast<Word>(thread.state == ThreadState::OnFile ? ThreadState::OnTimer : thread.state);
    });
}

void define_mvars(PrimitiveTable& table) {
    define<MVarNew>(table, [](Machine& machine) {
        auto& mvar = machine.make<MVar>(Kind::MVar);
        mvar.value = mvar.waiters = Ref{};
        mvar.taker = 0;
        return Ref::unlifted(&mvar);
    });
    define<MVarTake>(table, [](Machine& machine, MVar& mvar) { return take_mvar(machine, mvar); });
    define<MVarRead>(table, [](Machine& machine, MVar& mvar) { return read_mvar(machine, mvar); });
    define<MVarPut>(table, [](Machine& machine, MVar& mvar, Ref value) { return put_mvar(machine, mvar, value); });
    define<MVarTryTake>(table,
                        [](Machine& machine, MVar& mvar) { return perhaps(machine, try_take_mvar(machine, mvar)); });
    define<MVarTryRead>(table, [](Machine& machine, MVar& mvar) { return perhaps(machine, mvar.value); });
    define<MVarTryPut>(table,
                       [](Machine& machine, MVar& mvar, Ref value) { return try_put_mvar(machine, mvar, value); });
    define<MVarIsEmpty>(table, [](MVar& mvar) { return !mvar.value; });
}

void define_transactions(PrimitiveTable& table) {
    define<Atomically>(table,
                       [](Machine& machine, Ref transaction) { return begin_transaction(machine, transaction); });
    define<Retry>(table, [](Machine& machine) { return retry(machine); });
    define<CatchRetry>(table, [](Machine& machine, Ref action, Ref alternative) {
        return run_nested(machine, FrameKind::CatchRetry, action, alternative);
    });
    define<CatchStm>(table, [](Machine& machine, Ref action, Ref handler) {
        return run_nested(machine, FrameKind::CatchStm, action, handler);
    });
    define<TVarNew>(table, [](Machine& machine, Ref value) {
        auto& variable = machine.make<TVar>(Kind::TVar);
        variable.committed = variable.current = value;
        variable.watchers = Ref{};
        return Ref::unlifted(&variable);
    });
    define<TVarRead>(table, [](Machine& machine, TVar& variable) { return read_tvar(machine, variable); });
    define<TVarReadCommitted>(table, [](TVar& variable) { return variable.committed; });
    define<TVarWrite>(table, [](Machine& machine, TVar& variable, Ref value) { write_tvar(machine, variable, value); });
}

Ref make_weak(Machine& machine, Ref key, Ref value, Ref finalizer) {
    auto& weak = machine.make<Weak>(Kind::Weak);
    weak.key = key;
    weak.value = value;
    weak.finalizer = finalizer;
    machine.weak_pointers.add(weak);
    return Ref::unlifted(&weak);
}

// The interpreter has stored all its state, and reads none of it again before the scheduler has run.
template <Primitive kPrimitive, Collection kCollection>
void define_collection(PrimitiveTable& table) {
    define<kPrimitive>(table, [](Machine& machine) {
        // The program may count on this one to free what it has dropped. See Note [Brief large objects].
        if (!machine.heap.recent_large().held.empty()) collect(machine, Collection::Minor);
        if (kCollection == Collection::Major && machine.observer != nullptr)
            machine.observer->expect_requested_collection();
        collect(machine, kCollection);
        return Next::leaving();
    });
}

void define_weak_pointers(PrimitiveTable& table) {
    define<WeakNew>(table, [](Machine& machine, Ref key, Ref value, Ref finalizer) {
        return make_weak(machine, key, value, finalizer);
    });
    define<WeakNewPlain>(table,
                         [](Machine& machine, Ref key, Ref value) { return make_weak(machine, key, value, Ref{}); });
    define<WeakRead>(table, [](Machine& machine, Weak& weak) { return perhaps(machine, weak.value); });
    define<WeakFinalize>(table, [](Machine& machine, Weak& weak) {
        weak.key = weak.value = Ref{};
        return perhaps(machine, std::exchange(weak.finalizer, Ref{}));
    });
    define<StableNameOf>(table, [](Machine& machine, Ref object) { return machine.stable_names.number_of(object); });
    define_collection<CollectMajor, Collection::Major>(table);
    define_collection<CollectMinor, Collection::Minor>(table);
}

}  // namespace

void define_control(PrimitiveTable& table) {
    define_exceptions(table);
    define_threads(table);
    define_mvars(table);
    define_transactions(table);
    define_weak_pointers(table);
}

}  // namespace mc::rts
