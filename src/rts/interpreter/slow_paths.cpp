#include "rts/interpreter/slow_paths.hpp"

#include "rts/interpreter/handlers.hpp"
#include "rts/remote/remote.hpp"
#include "rts/threads/exceptions.hpp"
#include "rts/threads/mvar.hpp"
#include "rts/threads/stm.hpp"
#include "rts/threads/thread.hpp"

namespace mc::rts {
namespace {

// From the last word to the first. There are too few for a call of memmove to pay.
void copy_upwards(const Word* from, std::size_t count, Word* to) {
    while (count-- != 0) {
        to[count] = from[count];
        asm volatile("");
    }
}

// The arguments past `wanted` become an Apply frame under the others. Gives the new place of the others.
Word* set_aside_surplus(Machine& machine, Word* arguments, std::size_t count, std::size_t wanted) {
    const Cell* const code = machine.program.code();
    auto point = static_cast<std::uint32_t>(machine.registers.instruction - code);
    for (std::size_t dropped = 0; dropped < wanted; ++dropped) point = code[point + kHandlerCells + 1];

    const std::size_t surplus = count - wanted;
    Word* const spare = arguments + count + 1;
    copy_upwards(arguments + wanted, surplus, spare);
    copy_upwards(arguments, wanted, arguments + surplus + 1);
    copy_upwards(spare, surplus, arguments);
    arguments[surplus] = Link::to(point, machine.registers.stack()).bits;
    return arguments + surplus + 1;
}

}  // namespace

Next evaluate_slowly(Machine& machine) {
    const Ref ref{*machine.thread().chunk().top};
    if (ref->is(Kind::BlackHole)) return meet_black_hole(machine, *ref.get<BlackHole>());
    if (ref->is(Kind::Failure)) return raise(machine, ref.get<Failure>()->exception);
    if (ref->is(Kind::FetchMe)) return Remote::of(machine)->shipping.demand(*ref.get<FetchMe>());
    if (ref->is(Kind::Suspension)) return thaw(machine, *ref.get<Suspension>());
    push_frame(machine, FrameKind::Evaluate, {ref.bits});
    return Next::leaving();
}

Ref apply_slowly(Machine& machine) {
    Registers& registers = machine.registers;
    Word* arguments = registers.frame;
    std::size_t count = registers.instruction[kHandlerCells];
    Ref function{arguments[count]};
    PartialApplication* earlier = nullptr;
    std::size_t held = 0;
    if (function->is(Kind::PartialApplication)) {
        earlier = function.get<PartialApplication>();
        function = earlier->function;
        held = earlier->count();
    }
    const Descriptor& descriptor = machine.program.describe(*function);
    MC_ASSERT(descriptor.kind == Kind::Function);

    if (const std::size_t wanted = descriptor.arity - held; count > wanted) {
        arguments = set_aside_surplus(machine, arguments, count, wanted);
        count = wanted;
    }
    if (earlier != nullptr && descriptor.partial_stack == bytecode::PartialStack::Birth &&
        machine.stacks.has_user_cost_centre(earlier->birth)) {
        registers.set_stack(earlier->birth);
    }

    PartialApplication* partial = nullptr;
    Word* all = arguments;
    if (held + count < descriptor.arity) {
        partial =
            &machine.make<PartialApplication>(Kind::PartialApplication, kWordsOf<PartialApplication> + held + count);
        partial->function = function;
        partial->count_and_frame = Word{descriptor.entry_frame} << 32U | (held + count);
        all = partial->arguments();
    }
    if (all + held != arguments) copy_upwards(arguments, count, all + held);
    if (earlier != nullptr) copy_upwards(earlier->arguments(), held, all);
    if (partial != nullptr) return Ref::tagged(partial, kLargeTag);

    arguments[descriptor.arity] = function.bits;
    registers.frame = arguments;
    registers.instruction = descriptor.entry;
    return Ref{};
}

Next return_to_other_frame(Machine& machine) {
    const auto kind = static_cast<FrameKind>(ReturnPoint::before(machine.registers.instruction).layout);
    const Word* const words = machine.registers.frame;
    const Ref value{words[info(kind).size_words]};
    const Ref first{words[0]};
    switch (kind) {
    case FrameKind::Underflow: shrink_stack(machine, machine.thread()); return Next::returning(value);
    case FrameKind::Stop: end_thread(machine, machine.thread(), ThreadState::Finished); return Next::leaving();
    case FrameKind::Catch:
    case FrameKind::CatchRetry:
    case FrameKind::CatchStm: return Next::returning(value);
    case FrameKind::RestoreMask: return restore_masking(machine, static_cast<Masking>(words[0]), value);
    case FrameKind::Atomically: commit_transaction(machine); return Next::returning(value);
    case FrameKind::Return: return Next::returning(first);
    case FrameKind::Begin: return begin_transaction(machine, first);
    case FrameKind::TakeMVar: return take_mvar(machine, *first.get<MVar>());
    case FrameKind::ReadMVar: return read_mvar(machine, *first.get<MVar>());
    case FrameKind::PutMVar: return put_mvar(machine, *first.get<MVar>(), Ref{words[1]});
    case FrameKind::ThrowTo: return throw_to(machine, *first.get<Thread>(), Ref{words[1]});
    case FrameKind::Code:
    case FrameKind::Apply:
    case FrameKind::Update:
    case FrameKind::Evaluate:
    case FrameKind::Run:
    case FrameKind::Handle: break;
    }
    mpl::broken_invariant("the interpreter has its own code for this frame");
}

}  // namespace mc::rts
