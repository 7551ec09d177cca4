#include "rts/driver/main_loop.hpp"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <utility>

#include "rts/collection/collect.hpp"
#include "rts/cost/ticker.hpp"
#include "rts/interpreter/interpreter.hpp"
#include "rts/remote/remote.hpp"
#include "rts/threads/exceptions.hpp"
#include "rts/threads/thread.hpp"

namespace mc::rts {
namespace {

using bytecode::WellKnown;

void set_activity(Machine& machine, Activity activity) {
    machine.statistics.activity.store(activity, std::memory_order_relaxed);
}

// The exception is raised as if by the thread itself: freezing a stack that large would need as much memory again.
void make_room_on_stack(Machine& machine, Thread& thread) {
    if (thread.chunk().top <= stack_limit(machine, thread.chunk())) return;
    if (thread.stack_words + thread.chunk().used_words() > machine.max_stack_words) {
        raise(machine, machine.program.well_known(WellKnown::StackOverflow));
        if (thread.has_ended()) return;
    }
    grow_stack(machine, thread);
}

void run_to_safe_point(Machine& machine, Thread& thread) {
    make_room_on_stack(machine, thread);
    if (thread.has_ended()) return;
    machine.heap.record_write(thread.chunk());
    set_limits(machine);
    set_activity(machine, Activity::Running);
    try {
        machine.machine_code != nullptr ? machine.machine_code->run(machine) : interpret(machine);
    } catch (const ObjectTooLarge&) {
        raise(machine, machine.program.well_known(WellKnown::HeapOverflow));
    }
}

// Finalizers run at once. If they waited for the timer, it would decide how much memory they hold at the peak.
void collect_in_turn(Machine& machine) {
    const std::size_t waiting_count = machine.scheduler.run_queue().size();
    collect(machine, Collection::Minor);
    if (machine.scheduler.run_queue().size() > waiting_count || machine.registers.end_of_turn != nullptr)
        machine.registers.time_slice_is_over = true;
}

void give_turn(Machine& machine, Thread& thread) {
    Registers& registers = machine.registers;
    registers.thread = &thread;
    registers.time_slice_is_over.store(false, std::memory_order_relaxed);
    registers.end_of_turn = nullptr;
    const auto can_run = [&] { return machine.main_thread != nullptr && thread.state == ThreadState::Runnable; };
    do {
        if (registers.wants_collection) collect_in_turn(machine);
        if (can_run()) run_to_safe_point(machine, thread);
    } while (can_run() && !registers.time_slice_is_over.load(std::memory_order_relaxed));
    registers.thread = nullptr;

    if (thread.state == ThreadState::Runnable) {
        machine.scheduler.wake_sleepers();  // So that those who are due go before it.
        machine.scheduler.wake(thread);
    }
    wake_hole_waiters(machine, thread);
    receive_exception(machine, thread);  // A masked thread can be interrupted once it blocks.
}

// Nothing can run. A major collection wakes the threads that nothing else refers to, and if the main thread is referred
// to it is stuck all the same, or the callback that it waits for is.
void break_deadlock(Machine& machine) {
    collect(machine, Collection::Major);
    if (machine.main_thread != nullptr && !machine.scheduler.has_others()) {
        std::vector<Foreign::Callback>& callbacks = machine.foreign.callbacks;
        report_deadlocks(machine, {callbacks.empty() ? &machine.main_thread : &callbacks.back().thread, 1});
    }
}

// Until the program ends, or the thread of a callback does.
void run_threads(Machine& machine, const Thread* callback) {
    Remote* const remote = Remote::of(machine);
    while (machine.main_thread != nullptr && (callback == nullptr || !callback->has_ended())) {
        set_activity(machine, Activity::Idle);
        if (Thread* const next = remote != nullptr ? remote->next_thread() : machine.scheduler.take_next()) {
            give_turn(machine, *next);
            if (remote != nullptr) remote->end_turn(*next);
        } else if (!machine.scheduler.has_others() && (remote == nullptr || !remote->is_expecting())) {
            break_deadlock(machine);
        }
        if (machine.main_thread != nullptr) machine.requests.serve();
    }
}

}  // namespace

int run_main(Machine& machine, std::vector<std::string> arguments, Observer* observer) {
    machine.arguments = std::move(arguments);
    machine.observer = observer;
    std::signal(SIGPIPE, SIG_IGN);  // Writing to a closed pipe is an IOError, and the profile is still written.
    machine.main_thread = &spawn(machine, machine.program.statics()[machine.program.image().main], Masking::Unmasked);

    Remote* const remote = Remote::of(machine);
    if (remote != nullptr) remote->start();

    // Other ranks are answered only between slices.
    const Ticker ticker(machine.registers, machine.stacks, machine.statistics, machine.scheduler.wake_time_ns(),
                        {.tick = std::chrono::nanoseconds(machine.options.tick_nanoseconds),
                         .time_slice = std::chrono::milliseconds(remote != nullptr ? 1 : 20)});
    machine.foreign.run_to_end = [&machine](Thread& callback) {
        machine.scheduler.take_newest();
        give_turn(machine, callback);
        run_threads(machine, &callback);
    };
    run_threads(machine, nullptr);
    machine.foreign.finalizers.run_all();
    std::fflush(nullptr);  // What C has written.
    set_activity(machine, Activity::Idle);
    return machine.exit_status;
}

}  // namespace mc::rts
