#include "rts/trace/failure.hpp"

#include <fmt/format.h>

#include <utility>

#include "census/text/escaping.hpp"
#include "mpl/launcher.hpp"
#include "mpl/standard_error.hpp"
#include "rts/trace/thread_dump.hpp"

namespace mc::rts {
namespace {

Ref value_of(Ref ref) {
    while (!ref.is_evaluated() && ref->is(Kind::Indirection)) ref = ref.get<Indirection>()->target;
    return ref;
}

// Nothing may be evaluated for the sake of a trace, so this goes by what is already there.
std::string exception_name(const Program& program, Ref exception) {
    const Ref box = value_of(exception);
    const Descriptor& outer = program.describe(*box);
    if (outer.kind != Kind::Constructor || outer.pointer_count == 0) return "";
    const Descriptor& inner = program.describe(*value_of(Ref{box->words()[outer.pointer_count]}));
    return inner.kind == Kind::Constructor ? " " + inner.description->name : "";
}

void print_raise(const Machine& machine, const Thread& thread, StackId stack, Ref exception) {
    Trail trail(machine, stack);
    trail.add_stack_of(thread);
    mpl::write_standard_error(fmt::format(
        "*** Exception{} (reporting due to +RTS -xc) in {} of rank {}:\n{}", exception_name(machine.program, exception),
        thread_name(thread), mpl::launch_position().rank, backtrace_text(name_frames(machine, std::move(trail)))));
}

// A handler that did not come from an exception has no trail.
Trail trail_in(const Machine& machine, Ref raised) {
    ByteArray* const saved = trail_of(raised);
    return saved != nullptr ? Trail(machine, saved->text()) : Trail(machine, machine.registers.stack());
}

}  // namespace

Unwinding::Unwinding(Machine& machine, Thread& thread, StackId stack, Ref exception)
    : machine_(machine), thread_(thread), trail_(machine, stack) {
    if (machine.options.trace_raises) print_raise(machine, thread, stack, exception);
    if (machine.options.keep_unwound) unwound_.emplace(machine, exception, Ref{});
}

Unwinding::Unwinding(Machine& machine, Thread& thread, Ref exception, Ref raised)
    : machine_(machine), thread_(thread), trail_(trail_in(machine, raised)) {
    if (machine.options.keep_unwound) unwound_.emplace(machine, exception, raised);
}

void Unwinding::stop() {
    auto& bytes = machine_.make<ByteArray>(Kind::ByteArray, ByteArray::words_for(trail_.saved_bytes()));
    bytes.size_bytes = trail_.saved_bytes();
    trail_.save(bytes.bytes());
    thread_.raised = unwound_ ? unwound_->finish(machine_, bytes) : Ref::unlifted(&bytes);
    machine_.heap.record_write(thread_);
}

std::string failure_text(std::string_view program_name, const ProgramFailure& failure) {
    std::string text = fmt::format("{}: {}\n", program_name, failure.message);
    if (!failure.backtrace.empty()) text += "Backtrace:\n" + backtrace_text(failure.backtrace);
    return census::escaped_lines(text + failure.threads);
}

void report_failure(Machine& machine, FailureKind kind, std::string_view message, Ref raised) {
    if (message.ends_with('\n')) message.remove_suffix(1);
    ProgramFailure failure{std::string(message), name_frames(machine, trail_in(machine, raised)), ""};
    if (kind == FailureKind::Deadlock) failure.threads = std::exchange(machine.threads_at_deadlock, "");
    if (machine.failure_handler != nullptr && &machine.thread() == machine.main_thread) {
        machine.thread().raised = raised;  // For a snapshot.
        machine.heap.record_write(machine.thread());
        machine.failure_handler->on_failure(machine, failure);
    } else {
        mpl::write_standard_error(failure_text(machine.arguments.at(0), failure));
    }
}

}  // namespace mc::rts
