#include "rts/jit/x86/stubs.hpp"

#include "rts/interpreter/slow_paths.hpp"

namespace mc::rts::jit {
namespace {

struct Preserved {
    x86::Gpq which;
    std::uint8_t dwarf_number;
};
constexpr std::array<Preserved, 6> kPreserved = {
    {{x86::rbp, 6}, {x86::rbx, 3}, {x86::r12, 12}, {x86::r13, 13}, {x86::r14, 14}, {x86::r15, 15}}};

// The C frame, in words from rsp: the Context, then a return address and every register that has a bytecode register's
// value, while a stub that keeps them calls out. The total is odd, so that calls find rsp aligned.
constexpr std::size_t kContextWords = sizeof(Context) / kWordBytes;
constexpr std::size_t kKeptWords = 1 + kGeneralCount + kVectorCount;
constexpr std::size_t kFrameWords = (kContextWords + kKeptWords) | 1U;

// Leaves in rcx the running thread's newest chunk, and gives its top.
Mem stack_top(Writer& out) {
    out.mov(rcx, saved(&Registers::thread));
    out.mov(rcx, field(rcx, &Thread::stack));
    return field(rcx, &StackChunk::top, kUnliftedTag);
}

void write_start_and_leave(Writer& out) {
    out.bind(out.stubs.start);
    for (const Preserved& preserved : kPreserved) out.push(preserved.which);
    out.sub(x86::rsp, in_bytes(kFrameWords));
    for (std::int64_t index = 0; index < std::int64_t{kContextWords}; ++index) {
        out.mov(rax, word_at(x86::rdi, index));
        out.mov(word_at(x86::rsp, index), rax);
    }
    out.mov(kRegisters, context(&Context::registers));
    out.mov(kStackTables, context(&Context::stack_tables));
    out.mov(kHeap, saved(&Registers::heap_pointer));
    out.mov(kFrame, stack_top(out));
    out.load_constant(kValue, 0);
    out.return_value();

    // Back to the scheduler. The heap pointer and the stack's top have been stored.
    out.bind(out.stubs.leave);
    out.add(x86::rsp, in_bytes(kFrameWords));
    for (auto preserved = kPreserved.rbegin(); preserved != kPreserved.rend(); ++preserved) out.pop(preserved->which);
    out.ret();
}

void write_pause_and_resume(Writer& out) {
    // eax is a resumption, and ecx the bytes that a Reserve wanted. What is live is in the frame.
    out.bind(out.stubs.pause);
    out.mov(saved(&Registers::heap_pointer), kHeap);
    out.mov(saved(&Registers::frame), kFrame);
    out.mov(x86::rdi, x86::rsp);
    out.mov(x86::esi, eax);
    out.mov(x86::edx, ecx);
    call_out(out, pause);
    out.jmp(out.stubs.leave);

    // Every value goes to all its homes, which suits whatever code comes next.
    out.bind(out.stubs.resume);
    out.set_stack(high_half(slot(-1)));
    out.lea(rax, x86::ptr(rcx, rax, 2));
    out.mov(ecx, x86::dword_ptr(rax, offset_of(&ReturnPoint::frame_bytes) - std::int32_t{sizeof(ReturnPoint)}));
    out.sub(kFrame, rcx);
    for (std::uint32_t index = 0; index < kGeneralCount; ++index) out.mov(kGeneral[index], slot(index));
    for (std::uint32_t index = 0; index < kVectorCount; ++index) out.movsd(x86::xmm(index), slot(index));
    out.jmp(x86::qword_ptr(rax, kHandlerCells * sizeof(Cell)));
}

// A stub that is called, passes rax to the function, and keeps every bytecode register. The result is in rax.
template <class Function>
void write_keeping_call(Writer& out, Label stub, Function* function) {
    const auto kept = [](std::uint32_t index) { return word_at(x86::rsp, std::int64_t{kContextWords} + index); };
    out.bind(stub);
    out.pop(rcx);
    out.mov(kept(kKeptWords - 1), rcx);
    for (std::uint32_t index = 0; index < kGeneralCount; ++index) out.mov(kept(index), kGeneral[index]);
    for (std::uint32_t index = 0; index < kVectorCount; ++index)
        out.movsd(kept(kGeneralCount + index), x86::xmm(index));
    out.mov(x86::rdi, x86::rsp);
    out.mov(x86::rsi, rax);
    call_out(out, function);
    for (std::uint32_t index = 0; index < kGeneralCount; ++index) out.mov(kGeneral[index], kept(index));
    for (std::uint32_t index = 0; index < kVectorCount; ++index)
        out.movsd(x86::xmm(index), kept(kGeneralCount + index));
    out.push(kept(kKeptWords - 1));
    out.ret();
}

void become_indirection(Writer& out, const Gp& thunk) {
    out.and_(field(thunk, &Closure::descriptor_and_flags), Closure::kRemembered);
    out.or_(field(thunk, &Closure::descriptor_and_flags), descriptor_of(Kind::Indirection));
}

// These evaluate kValue for the frame below kFrame.
void write_evaluation(Writer& out) {
    const Label is_thunk = out.newLabel();
    out.bind(out.stubs.evaluate_indirection);
    out.mov(kValue, field(kValue, &Indirection::target));
    out.test(kValue.r8(), kTagMask);
    out.jnz(out.stubs.return_value);

    // It is not evaluated. As the interpreter's `tail_evaluate`, this shares an update frame that is on top.
    out.bind(out.stubs.tail_evaluate);
    out.jump_unless_indirection(kValue, is_thunk);
    out.jmp(out.stubs.evaluate_indirection);
    out.bind(out.stubs.return_value);
    out.return_value();

    out.bind(is_thunk);
    out.cmp(low_half(slot(-1)), return_point_of(FrameKind::Update));
    out.jne(out.stubs.enter_thunk);
    out.cmp(ecx, kKindCount * kDescriptorBytes);
    out.jb(out.stubs.evaluate_others);
    const Gp body = kGeneral[1];
    out.mov(eax, ecx);
    out.mov(body, out.descriptor(&Descriptor::entry));
    out.set_stack(field(kValue, &Closure::birth));
    become_indirection(out, kValue);
    out.mov(rax, slot(-2));
    out.mov(field(kValue, &Indirection::target), rax);
    const Label is_old = out.newLabel();
    out.jump_unless_in_nursery(kValue, is_old);
    out.jmp(x86::qword_ptr(body));
    out.bind(is_old);
    out.mov(rax, kValue);
    out.call(out.stubs.record_write);
    out.jmp(x86::qword_ptr(body));

    // The frame below has no call that the thunk's return could match. See Note [Predicted returns].
    out.bind(out.stubs.enter_thunk);
    const Label enter = out.newLabel();
    out.call(enter);
    out.int3();
    out.bind(enter);
    out.pop(rax);
    out.jump_to_code(kValue, 0);

    // A black hole, a failure, a suspension, or a thunk with no room on the stack.
    out.bind(out.stubs.evaluate_others);
    out.mov(slot(0), kValue);
    hand_over_to(out, evaluate_slowly);
}

void write_own_frames(Writer& out) {
    const auto begin = [&](FrameKind kind) { out.table.set_place(return_point_of(kind), out.here().id()); };
    begin(FrameKind::Update);
    out.update_and_return();

    // The rest of `update_and_return`, for a thunk in rax that is outside the nursery.
    out.bind(out.stubs.update);
    become_indirection(out, rax);
    out.mov(x86::rdi, x86::rsp);
    out.mov(x86::rsi, rax);
    call_out(out, record_write);
    out.return_from_thunk();

    begin(FrameKind::Evaluate);
    out.reopen_frame(1);
    out.mov(kValue, slot(0));
    out.test(kValue.r8(), kTagMask);
    out.jz(out.stubs.tail_evaluate);
    out.return_value();

    for (const FrameKind kind : {FrameKind::Catch, FrameKind::CatchRetry, FrameKind::CatchStm}) begin(kind);
    static_assert(info(FrameKind::Catch).size_words == 2 && info(FrameKind::CatchRetry).size_words == 2 &&
                  info(FrameKind::CatchStm).size_words == 2);
    out.sub(kFrame, in_bytes(3));
    out.return_value();

    for (const FrameKind kind : {FrameKind::Run, FrameKind::Handle}) {
        const std::uint32_t count = info(kind).size_words;
        begin(kind);
        out.reopen_frame(count);
        out.mov(kGeneral[count], slot(0));
        out.mov(kGeneral[0], slot(1));
        const std::vector<bool> is_pointer = kind == FrameKind::Run ? std::vector{false} : std::vector{true, false};
        out.jmp(out.apply_mismatched(out.table.apply_frame(is_pointer)));
    }
}

// Any frame that has no code of its own above.
void write_other_frames(Writer& out) {
    const Label shared = out.here();
    for (std::uint32_t index = 0; index < kFrameKindCount; ++index) {
        out.table.set_place(return_point_of(static_cast<FrameKind>(index)), shared.id());
    }
    out.set_stack(high_half(slot(-1)));
    out.mov(slot(-1), kValue);
    out.lea(rax, x86::ptr(rcx, rax, 2));
    out.mov(saved(&Registers::instruction), rax);
    out.mov(ecx, x86::dword_ptr(rax, offset_of(&ReturnPoint::frame_bytes) - std::int32_t{sizeof(ReturnPoint)}));
    out.sub(kFrame, rcx);
    out.mov(saved(&Registers::frame), kFrame);
    hand_over_to(out, return_to_other_frame);
}

[[noreturn]] void returned_after_all() { mpl::broken_invariant("a call that cannot return has returned"); }

}  // namespace

void hand_over(Writer& out) {
    out.mov(saved(&Registers::heap_pointer), kHeap);
    out.mov(stack_top(out), kFrame);
    out.mov(x86::rdi, context(&Context::machine));
    out.call(rax);
    out.test(x86::dl, x86::dl);
    out.jnz(out.stubs.leave);
    out.mov(kValue, rax);
    out.mov(kHeap, saved(&Registers::heap_pointer));
    out.mov(kFrame, stack_top(out));
}

void write_stubs(Writer& out) {
    write_start_and_leave(out);
    write_pause_and_resume(out);
    out.bind(out.stubs.hand_over);
    hand_over(out);
    out.return_value();
    write_keeping_call(out, out.stubs.push, push_and_cache);
    write_keeping_call(out, out.stubs.record_write, record_write);
    write_evaluation(out);
    write_other_frames(out);  // First, since the last place that a return point is given counts.
    write_own_frames(out);

    out.bind(out.stubs.unreachable);
    call_out(out, returned_after_all);
}

std::vector<std::uint8_t> unwinding_instructions() {
    constexpr std::uint8_t kDefineFrameAddress = 0x0C;
    constexpr std::uint8_t kSavedAt = 0x80;
    constexpr std::uint8_t kDwarfStackPointer = 7;
    constexpr std::size_t kBytes = (kFrameWords + kPreserved.size() + 1) * kWordBytes;
    static_assert(kBytes >> 14U == 0, "it must fit two bytes of LEB128");

    std::uint8_t words_down = 1;
    std::vector<std::uint8_t> instructions = {
        kDefineFrameAddress, kDwarfStackPointer, (kBytes & 0x7FU) | 0x80U, kBytes >> 7U, kSavedAt | kDwarfReturnAddress,
        words_down};
    for (const Preserved& preserved : kPreserved) {
        instructions.push_back(kSavedAt | preserved.dwarf_number);
        instructions.push_back(++words_down);
    }
    return instructions;
}

}  // namespace mc::rts::jit
