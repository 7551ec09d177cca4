// Starting a machine, and the loop that gives its threads their turns.
#include "rts/machine/machine.hpp"

#include <csignal>
#include <utility>

#include "rts/cost/ticker.hpp"
#include "rts/interpreter/interpreter.hpp"
#include "rts/interpreter/translate.hpp"
#include "rts/remote/remote.hpp"
#include "rts/threads/exceptions.hpp"
#include "rts/threads/thread.hpp"

namespace mc::rts {
namespace {

using bytecode::WellKnown;

// The heap is sized by what translation finds out, so that has to come between the two.
std::unique_ptr<MachineCode> compile_or_translate(Program& program, const CostCentreStacks& stacks,
                                                  const Options& options) {
    std::unique_ptr<MachineCode> code = options.use_jit ? compile_to_machine_code(program, stacks, options) : nullptr;
    if (code == nullptr) translate(program);
    return code;
}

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

void give_turn(Machine& machine, Thread& thread) {
    Registers& registers = machine.registers;
    registers.thread = &thread;
    registers.time_slice_is_over.store(false, std::memory_order_relaxed);
    const auto can_run = [&] { return machine.main_thread != nullptr && thread.state == ThreadState::Runnable; };
    do {
        if (registers.wants_collection) machine.collect(Collection::Minor);
        if (can_run()) run_to_safe_point(machine, thread);
    } while (can_run() && !registers.time_slice_is_over.load(std::memory_order_relaxed));
    registers.thread = nullptr;

    if (thread.state == ThreadState::Runnable) machine.scheduler.wake(thread);
    wake_hole_waiters(machine, thread);
    receive_exception(machine, thread);  // A masked thread can be interrupted once it blocks.
}

// Nothing can run. A major collection wakes the threads that nothing else refers to, and if the main thread is referred
// to it is stuck all the same.
void break_deadlock(Machine& machine) {
    machine.collect(Collection::Major);
    if (machine.main_thread != nullptr && !machine.scheduler.has_others()) {
        report_deadlocks(machine, {&machine.main_thread, 1});
    }
}

}  // namespace

Machine::Machine(const bytecode::Image& image, const Options& run_options)
    : options(run_options),
      stacks(image.cost_centres),
      program(image, stacks),
      machine_code(compile_or_translate(program, stacks, options)),
      heap(registers, program, options),
      max_stack_words(options.max_stack_bytes.value_or(physical_memory_bytes() / 5 * 4) / kWordBytes) {}

int Machine::run(std::vector<std::string> program_arguments, Observer* run_observer) {
    arguments = std::move(program_arguments);
    observer = run_observer;
    std::signal(SIGPIPE, SIG_IGN);  // Writing to a closed pipe is an IOError, and the profile is still written.
    main_thread = &spawn(*this, program.statics()[program.image().main], Masking::Unmasked);

    if (remote != nullptr) remote->start();

    const Ticker ticker(*this);
    while (main_thread != nullptr) {
        set_activity(*this, Activity::Idle);
        if (Thread* const next = remote != nullptr ? remote->next_thread() : scheduler.take_next()) {
            give_turn(*this, *next);
        } else if (!scheduler.has_others() && (remote == nullptr || !remote->is_expecting())) {
            break_deadlock(*this);
        }
        if (main_thread != nullptr) requests.serve();
    }
    set_activity(*this, Activity::Idle);
    return exit_status;
}

}  // namespace mc::rts
