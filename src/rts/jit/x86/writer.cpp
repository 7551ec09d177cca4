#include "rts/jit/x86/writer.hpp"

namespace mc::rts::jit {

Writer::Writer(asmjit::CodeHolder& holder, CodeTable& code_table, StackId first_user_stack)
    : x86::Assembler(&holder), table(code_table), first_user_stack_(first_user_stack) {
    constexpr std::uint32_t kLineBytes = 64;
    sections_[0] = holder.textSection();
    holder.newSection(&sections_[1], ".often", SIZE_MAX, asmjit::SectionFlags::kExecutable, kLineBytes, 1);
    holder.newSection(&sections_[2], ".rare", SIZE_MAX, asmjit::SectionFlags::kExecutable, kLineBytes, 2);
    for (Label* stub : {&stubs.start, &stubs.leave, &stubs.pause, &stubs.resume, &stubs.hand_over, &stubs.return_value,
                        &stubs.evaluate_indirection, &stubs.evaluate_others, &stubs.tail_evaluate, &stubs.enter_thunk,
                        &stubs.update, &stubs.apply_slowly, &stubs.push, &stubs.record_write, &stubs.unreachable}) {
        *stub = newLabel();
    }
}

Label Writer::here() {
    const Label label = newLabel();
    bind(label);
    return label;
}

Label Writer::apply_mismatched(ApplyFrame frame) {
    const auto [entry, is_new] = stubs.apply_mismatched.try_emplace(frame.point);
    if (is_new) entry->second = newLabel();
    return entry->second;
}

// It leaves the flags alone.
void Writer::load_constant(const Gp& to, Word value) {
    value <= UINT32_MAX ? mov(to.r32(), static_cast<std::uint32_t>(value)) : mov(to, static_cast<std::int64_t>(value));
}

void Writer::adopt_stack(const Gp& stack) {
    cmp(stack.r32(), static_cast<std::uint32_t>(first_user_stack_));
    cmovae(kStack, stack.r32());
    publish_stack();
}

void Writer::close_frame(std::uint32_t size_words, std::uint32_t point) {
    mov(low_half(slot(size_words)), point);
    mov(high_half(slot(size_words)), kStack);
    add(kFrame, in_bytes(size_words + 1));
}

void Writer::reopen_frame(std::uint32_t size_words) {
    set_stack(high_half(slot(-1)));
    sub(kFrame, in_bytes(size_words + 1));
}

void Writer::return_value() {
    mov(eax, low_half(slot(-1)));
    mov(rcx, context(&Context::code));
    jmp(x86::qword_ptr(rcx, rax, 2));
}

void Writer::return_from_thunk() {
    mov(eax, low_half(slot(-1)));
    mov(rcx, context(&Context::code));
    push(x86::qword_ptr(rcx, rax, 2));
    ret();
}

void Writer::jump_to_code(const Gp& object, Word tag) {
    mov(eax, field(object, &Closure::descriptor_and_flags, tag));
    jmp(descriptor(&Descriptor::machine_code));
}

// Uses only rcx. The header is left in ecx, without its flags.
void Writer::jump_unless_indirection(const Gp& object, Label otherwise) {
    mov(ecx, field(object, &Closure::descriptor_and_flags));
    and_(ecx, -static_cast<std::int32_t>(kDescriptorBytes));
    cmp(ecx, descriptor_of(Kind::Indirection));
    jne(otherwise);
}

// Uses only rcx. A tag makes no difference.
void Writer::jump_unless_in_nursery(const Gp& object, Label otherwise) {
    mov(rcx, object);
    sub(rcx, context(&Context::nursery_base));
    cmp(rcx, context(&Context::nursery_bytes));
    jae(otherwise);
}

// An object in the nursery has no flags to keep.
void Writer::update_and_return() {
    mov(rax, slot(-2));
    sub(kFrame, in_bytes(2));
    mov(field(rax, &Indirection::target), kValue);
    jump_unless_in_nursery(rax, stubs.update);
    mov(field(rax, &Closure::descriptor_and_flags), descriptor_of(Kind::Indirection));
    return_from_thunk();
}

}  // namespace mc::rts::jit
