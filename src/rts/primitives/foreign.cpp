// The primitives that call C, and that C's calls of Haskell use. See Note [Calling C].
#include <cerrno>

#include "rts/primitives/define.hpp"
#include "rts/threads/thread.hpp"

namespace mc::rts {
namespace {

using enum Primitive;

// The program has ended while C was waiting for a callback.
struct RunEnded {};

const char* literal_at(Word address) { return std::bit_cast<const char*>(address); }

// The caller's frames stay as they are until C returns, so it takes no exception meanwhile.
Word run_callback(Machine& machine, std::span<const Word> arguments) {
    Foreign& foreign = machine.foreign;
    const int error_number = errno;
    Thread& caller = machine.thread();
    const StackId stack = machine.registers.stack();
    const Masking masking = std::exchange(caller.masking, Masking::Uninterruptible);
    Thread& thread = spawn(machine, machine.program.well_known(bytecode::WellKnown::RunCallback), Masking::Unmasked);
    foreign.callbacks.push_back({&caller, &thread, arguments});
    foreign.run_to_end(thread);
    const Word result = foreign.callbacks.back().result;
    foreign.callbacks.pop_back();

    caller.masking = masking;
    machine.registers.thread = &caller;
    machine.registers.set_stack(stack);
    machine.heap.record_write(caller.chunk());
    set_limits(machine);
    machine.statistics.activity = Activity::Running;
    if (machine.main_thread == nullptr) throw RunEnded();
    errno = error_number;
    return result;
}

Next call_c(Machine& machine, Word function, Word signature) {
    Foreign& foreign = machine.foreign;
    Thread& thread = machine.thread();
    Signature& prepared = foreign.calls.signature(literal_at(signature));
    Word result = 0;
    try {
        const AllocationScope counting(machine.registers.stack());
        errno = thread.error_number;
        result = foreign.calls.call(function, prepared);
        thread.error_number = errno;
    } catch (const RunEnded&) {
        return Next::leaving();
    }
    foreign.memory.note_growth();
    return Next::returning(result);
}

Foreign::Callback& callback_of(Machine& machine) {
    return *std::ranges::find(machine.foreign.callbacks, &machine.thread(), &Foreign::Callback::thread);
}

// See Note [C finalizers].
void attach_finalizer(Machine& machine, Ref key, Word number, Ref kept) {
    auto& finalizer = machine.make<Array>(Kind::FrozenArray, Array::words_for(2));
    finalizer.count = 2;
    finalizer.cards()[0] = 0;
    finalizer.elements()[0] = make_text(machine, {reinterpret_cast<const char*>(&number), sizeof number});
    finalizer.elements()[1] = kept;
    auto& weak = machine.make<Weak>(Kind::Weak);
    weak.key = key;
    weak.value = machine.program.nothing();
    weak.finalizer = Ref::unlifted(&finalizer);
    machine.weak_pointers.add(weak);
}

}  // namespace

void define_foreign(PrimitiveTable& table) {
    define<ForeignSymbol>(table,
                          [](Machine& machine, Word name) { return machine.foreign.symbols.find(literal_at(name)); });
    define<ForeignValue>(table, [](Machine& machine, Word name, char type) {
        const std::optional<Word> bits = machine.foreign.symbols.value(literal_at(name), type);
        return std::tuple(bits.has_value(), bits.value_or(0));
    });
    define<ForeignArgument>(
        table, [](Machine& machine, Word index, Word bits) { machine.foreign.calls.argument(index) = bits; });
    define<ForeignBytesArgument>(table, [](Machine& machine, Word index, ByteArray& array) {
        machine.foreign.calls.argument(index) = std::bit_cast<Word>(array.bytes());
    });
    define<ForeignCall>(
        table, [](Machine& machine, Word function, Word signature) { return call_c(machine, function, signature); });

    define<CallbackNew>(table, [](Machine& machine, Word signature, Word stable_pointer) {
        Calls& calls = machine.foreign.calls;
        return calls.new_callback(calls.signature(literal_at(signature)), stable_pointer,
                                  [&machine](std::span<const Word> words) { return run_callback(machine, words); });
    });
    define<CallbackFree>(table,
                         [](Machine& machine, Word address) { return machine.foreign.calls.free_callback(address); });
    define<CallbackArgument>(table, [](Machine& machine, Word index) { return callback_of(machine).arguments[index]; });
    define<CallbackResult>(table, [](Machine& machine, Word bits) { callback_of(machine).result = bits; });
    define<ErrorNumber>(table, [](Machine& machine) { return machine.thread().error_number; });
    define<SetErrorNumber>(table, [](Machine& machine, int number) { machine.thread().error_number = number; });

    define<FinalizerNew>(table,
                         [](Machine& machine, Word function, Word pointer, bool has_environment, Word environment) {
                             return machine.foreign.finalizers.add(
                                 {function, pointer, has_environment ? std::optional(environment) : std::nullopt});
                         });
    define<FinalizerAttach>(
        table, [](Machine& machine, Ref key, Word number, Ref kept) { attach_finalizer(machine, key, number, kept); });
    define<FinalizerRun>(table, [](Machine& machine, Word number) { machine.foreign.finalizers.run(number); });
}

}  // namespace mc::rts
