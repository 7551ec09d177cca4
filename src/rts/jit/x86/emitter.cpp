// The walk over a procedure, its entry, and the instructions on cost-centre stacks.
#include "rts/jit/x86/emitter.hpp"

#include <algorithm>

#include "mpl/assert.hpp"

namespace mc::rts::jit {
namespace {

constexpr std::uint32_t kEntryAlignment = 16;

}  // namespace

Emitter::Detour::Detour(Emitter& emitter, Heat heat, Label start)
    : aside_(emitter.out_, heat), homes_(emitter.homes_), before_(homes_.now) {
    emitter.out_.bind(start);
}

Emitter::Emitter(Unit& unit, std::uint32_t procedure)
    : unit_(unit),
      out_(unit.out),
      program_(unit.program),
      index_(procedure),
      procedure_(program_.image().procedures[procedure]),
      reader_(procedure_.code),
      flow_(program_.image(), procedure_),
      homes_(out_, program_),
      targets_(flow_.steps().size()) {
    std::size_t& largest = unit.generated.largest_frame_words;
    largest = std::max<std::size_t>(largest, std::max(procedure_.register_count, procedure_.arity + 1) + 1);
}

void Emitter::run() {
    out_.align(asmjit::AlignMode::kCode, kEntryAlignment);
    out_.bind(unit_.entries[index_]);
    homes_.now.general = below(std::min(procedure_.arity + 1, kGeneralCount));
    procedure_.arity == 0 ? begin_thunk() : begin_function();

    for (std::uint32_t index = 0; index < flow_.steps().size(); ++index) {
        step_ = &flow_.steps()[index];
        fall_into(index);
        const Opcode opcode = reader_.opcode();
        if (!is_reachable_) {
            reader_.operands(opcode, [](char /*letter*/, std::uint32_t /*word*/) {});
            continue;
        }
        is_reachable_ = !info(opcode).ends_block;
        instruction(opcode);
    }
}

void Emitter::begin_function() {
    const Label entry = unit_.entries[index_];
    const Label is_past_limit = out_.newLabel();
    unit_.generated.entry_cells[index_] = out_.table.add_entry(entry.id());
    out_.cmp(kFrame, saved(&Registers::stack_limit));
    out_.ja(is_past_limit);
    const Detour detour(*this, Heat::Rare, is_past_limit);
    pause(Program::layout_for(procedure_.entry_frame), homes_.now.general, entry);
}

void Emitter::begin_thunk() {
    const Mem header = field(kValue, &Closure::descriptor_and_flags);
    out_.cmp(kFrame, saved(&Registers::stack_limit));
    out_.ja(out_.stubs.evaluate_others);
    out_.set_stack(field(kValue, &Closure::birth));
    out_.mov(slot(0), kValue);
    out_.close_frame(1, return_point_of(FrameKind::Update));
    out_.mov(eax, header);
    out_.and_(eax, Closure::kRemembered);
    out_.or_(eax, descriptor_of(Kind::BlackHole));
    out_.mov(header, eax);
    out_.mov(rax, saved(&Registers::thread));
    out_.mov(field(kValue, &BlackHole::owner), rax);
    unit_.generated.entry_cells[index_] = out_.table.add_entry(out_.here().id());
}

// See Note [Safe points].
void Emitter::pause(std::uint32_t layout, RegisterSet live, Label resume_at, std::uint32_t wanted_bytes) {
    homes_.store_in_frame(live);
    out_.mov(eax, out_.table.add_resumption(layout, out_.stubs.resume.id(), resume_at.id()));
    out_.mov(ecx, wanted_bytes);
    out_.jmp(out_.stubs.pause);
}

void Emitter::instruction(Opcode opcode) {
    switch (opcode) {
    case Opcode::Move: {
        const std::uint32_t to = reader_.word();
        return homes_.copy(to, reader_.value(), is_wanted_as_double(to));
    }
    case Opcode::Unpack: return unpack();
    case Opcode::Reserve: return reserve();
    case Opcode::Allocate: return allocate();
    case Opcode::Foresee: return foresee();
    case Opcode::Evaluate: {
        const std::uint32_t layout = Program::layout_for(reader_.word());
        const std::uint32_t result = reader_.word();
        return evaluate({layout, List(&result, 1)}, reader_.value());
    }
    case Opcode::Call: return call(read_continuation());
    case Opcode::Apply: return apply(read_continuation());
    case Opcode::Compute: {
        const List results = reader_.list();
        const auto primitive = static_cast<Primitive>(reader_.word());
        return compute(results, primitive, reader_.list());
    }
    case Opcode::Invoke: return invoke(read_continuation());
    case Opcode::TailEvaluate: return tail_evaluate(reader_.value());
    case Opcode::TailCall: return call({});
    case Opcode::TailApply: return apply({});
    case Opcode::TailInvoke: return invoke({});
    case Opcode::Return: return return_values();
    case Opcode::Jump: return jump(reader_.word());
    case Opcode::Loop: return loop();
    case Opcode::JumpUnless: return jump_unless();
    case Opcode::SwitchTag: return switch_tag();
    case Opcode::SwitchWord: return switch_word();
    case Opcode::Push: return push(reader_.word(), true);
    case Opcode::PushSilently: return push(reader_.word(), false);
    case Opcode::ShiftLine: out_.add(kStack, static_cast<std::int32_t>(reader_.word())); return publish_stack();
    case Opcode::GetStack: return homes_.define(reader_.word(), kStack.r64());
    case Opcode::SetStack:
        out_.mov(kStack, homes_.read(in_register(reader_.word()), rax).r32());
        return publish_stack();
    case Opcode::SetRootStack: return out_.set_stack(Imm(static_cast<Cell>(unit_.stacks.root(reader_.word()))));
    case Opcode::AdoptStack: return out_.adopt_stack(homes_.read(in_register(reader_.word()), rax));
    case Opcode::AdoptBirth: return out_.adopt_stack(birth_of(reader_.word()));
    case Opcode::GetBirth: {
        const std::uint32_t to = reader_.word();
        return homes_.define(to, birth_of(reader_.word()));
    }
    case Opcode::Unreachable: out_.jmp(out_.stubs.unreachable); return;
    }
    mpl::broken_invariant("unknown opcode");
}

// Unless the next instruction changes the stack again.
void Emitter::publish_stack() {
    constexpr std::array kChanges = {Opcode::ShiftLine,    Opcode::SetStack,   Opcode::SetRootStack, Opcode::Push,
                                     Opcode::PushSilently, Opcode::AdoptStack, Opcode::AdoptBirth};
    const Step* next = step_ + 1;
    while (next->opcode == Opcode::GetStack) ++next;
    if (std::ranges::count(kChanges, next->opcode) == 0) out_.publish_stack();
}

// A word of one of the tables of CostCentreStacks.
Mem Emitter::in_stack_table(const void* table, const Gp& index) const {
    const std::ptrdiff_t offset =
        static_cast<const char*>(table) - reinterpret_cast<const char*>(&unit_.stacks.entries(StackId::Main));
    MC_ASSERT(offset <= INT32_MAX);
    return x86::qword_ptr(kStackTables, index.r64(), 3, static_cast<std::int32_t>(offset));
}

Gp Emitter::birth_of(std::uint32_t object) {
    homes_.load(rax, in_register(object));
    out_.and_(rax, ~kTagMask);
    out_.mov(eax, field(rax, &Closure::birth));
    return rax;
}

void Emitter::push(std::uint32_t cost_centre, bool counts_entry) {
    static_assert(sizeof(PushCache) == kWordBytes);
    const Mem cache = in_stack_table(unit_.stacks.push_caches(cost_centre), rax);
    const Label miss = out_.newLabel();
    out_.mov(eax, kStack);
    out_.and_(eax, PushCache::kPerCostCentre - 1);
    out_.cmp(kStack, low_half(cache));
    out_.jne(miss);
    out_.mov(kStack, high_half(cache));
    const Label pushed = out_.here();
    publish_stack();
    if (counts_entry) out_.add(in_stack_table(&unit_.stacks.entries(StackId::Main), kStack), 1);

    const Detour detour(*this, Heat::Rare, miss);
    out_.publish_stack();
    out_.mov(eax, cost_centre);
    out_.call(out_.stubs.push);
    out_.mov(kStack, eax);
    out_.jmp(pushed);
}

}  // namespace mc::rts::jit
