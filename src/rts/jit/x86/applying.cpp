// The stubs that apply what is not a function of just the right arity. See Note [Applying].
//
// Each pattern of arguments has its own. They find the arguments, and then the function, where a callee would.
#include <algorithm>

#include "rts/interpreter/slow_paths.hpp"
#include "rts/jit/x86/stubs.hpp"

namespace mc::rts::jit {
namespace {

class ApplyStub {
public:
    ApplyStub(Writer& out, const std::vector<bool>& is_pointer, ApplyFrame frame)
        : out_(out), is_pointer_(is_pointer), frame_(frame), count_(frame.count) {}

    void write() {
        write_return_point();
        out_.bind(out_.apply_mismatched(frame_));
        const Label is_unevaluated = out_.newLabel();
        if (count_ < kLargeTag) {
            out_.mov(eax, kGeneral[count_].r32());
            out_.and_(eax, kTagMask);
            out_.jz(is_unevaluated);
            for (std::uint32_t arity = count_; arity >= 1; --arity) write_function(arity);
            write_partial_application();
        } else {
            out_.test(low_half(function_in_frame()), kTagMask);
            out_.jz(is_unevaluated);
        }
        store_registers(std::min(count_ + 1, kGeneralCount));
        out_.mov(eax, frame_.point);
        out_.jmp(out_.stubs.apply_slowly);

        out_.bind(is_unevaluated);
        write_unevaluated();
    }

private:
    void store_registers(std::uint32_t count) {
        for (std::uint32_t index = 0; index < count; ++index) out_.mov(slot(index), kGeneral[index]);
    }

    Mem function_in_frame() {
        if (count_ < kGeneralCount) out_.mov(slot(count_), kGeneral[count_]);
        return slot(count_);
    }

    // The frame has been handed its function.
    void write_return_point() {
        out_.table.set_place(frame_.point, out_.here().id());
        out_.reopen_frame(count_);
        count_ < kGeneralCount ? out_.mov(kGeneral[count_], kValue) : out_.mov(slot(count_), kValue);
        for (std::uint32_t index = 0; index < std::min(count_, kGeneralCount); ++index) {
            out_.mov(kGeneral[index], slot(index));
        }
    }

    // If the tag in eax is this arity. The surplus arguments wait in a frame of their own.
    void write_function(std::uint32_t arity) {
        const Label otherwise = out_.newLabel();
        out_.cmp(eax, arity);
        out_.jne(otherwise);
        if (arity != count_) {
            for (std::uint32_t index = arity; index < count_; ++index) out_.mov(slot(index - arity), kGeneral[index]);
            const std::vector<bool> surplus(is_pointer_.begin() + arity, is_pointer_.end());
            out_.close_frame(count_ - arity, out_.table.apply_frame(surplus).point);
            out_.mov(kGeneral[arity], kGeneral[count_]);
        }
        out_.jump_to_code(kGeneral[arity], arity);
        out_.bind(otherwise);
    }

    // Falls through unless it is a partial application that lacks just these arguments, and all fit in registers.
    void write_partial_application() {
        const Label otherwise = out_.newLabel();
        const Gp partial = kGeneral[count_];
        out_.cmp(eax, kLargeTag);
        out_.jne(otherwise);
        out_.mov(eax, field(partial, &Closure::descriptor_and_flags, kLargeTag));
        out_.and_(eax, -static_cast<std::int32_t>(kDescriptorBytes));
        out_.cmp(eax, descriptor_of(Kind::PartialApplication));
        out_.jne(otherwise);
        out_.mov(eax, low_half(field(partial, &PartialApplication::function, kLargeTag)));
        out_.and_(eax, kTagMask);
        out_.sub(eax, low_half(field(partial, &PartialApplication::count_and_frame, kLargeTag)));
        out_.cmp(eax, count_);
        out_.jne(otherwise);
        for (std::uint32_t held = 1; held + count_ < kLargeTag; ++held) write_completion(held);
        out_.bind(otherwise);
    }

    void write_completion(std::uint32_t held) {
        const Label otherwise = out_.newLabel();
        const std::uint32_t arity = held + count_;
        out_.cmp(low_half(field(kGeneral[count_], &PartialApplication::count_and_frame, kLargeTag)), held);
        out_.jne(otherwise);
        const Gp partial = kGeneral.back();
        out_.mov(partial, kGeneral[count_]);
        for (std::uint32_t index = count_; index-- != 0;) out_.mov(kGeneral[held + index], kGeneral[index]);
        for (std::uint32_t index = 0; index < held; ++index) {
            out_.mov(kGeneral[index], word_at(partial, std::int64_t{kWordsOf<PartialApplication>} + index, kLargeTag));
        }
        out_.mov(kGeneral[arity], field(partial, &PartialApplication::function, kLargeTag));
        out_.mov(eax, field(kGeneral[arity], &Closure::descriptor_and_flags, arity));
        Mem member = out_.descriptor(&Descriptor::partial_stack);

        const Label keeps_stack = out_.newLabel();
        out_.cmp(member, static_cast<std::uint8_t>(bytecode::PartialStack::Birth));
        out_.jne(keeps_stack);
        out_.mov(partial.r32(), field(partial, &Closure::birth, kLargeTag));
        out_.adopt_stack(partial);
        out_.bind(keeps_stack);
        out_.jmp(x86::qword_ptr(rcx, rax, 0, offset_of(&Descriptor::machine_code)));
        out_.bind(otherwise);
    }

    void write_unevaluated() {
        if (count_ < kGeneralCount) {
            const Label is_thunk = out_.newLabel();
            out_.jump_unless_indirection(kGeneral[count_], is_thunk);
            out_.mov(kGeneral[count_], field(kGeneral[count_], &Indirection::target));
            out_.jmp(out_.apply_mismatched(frame_));
            out_.bind(is_thunk);
        }
        store_registers(std::min(count_, kGeneralCount));
        count_ < kGeneralCount ? out_.mov(kValue, kGeneral[count_]) : out_.mov(kValue, slot(count_));
        out_.close_frame(count_, frame_.point);
        out_.jmp(out_.stubs.enter_thunk);
    }

    Writer& out_;
    const std::vector<bool>& is_pointer_;
    ApplyFrame frame_;
    std::uint32_t count_;
};

// The arguments and the evaluated function are in the frame, and eax is the return point of their Apply frame.
void write_apply_slowly(Writer& out) {
    const Label is_saturated = out.newLabel();
    out.bind(out.stubs.apply_slowly);
    out.mov(rcx, context(&Context::code));
    out.lea(rax, x86::ptr(rcx, rax, 2));
    out.mov(saved(&Registers::instruction), rax);
    out.mov(saved(&Registers::frame), kFrame);
    out.mov(saved(&Registers::heap_pointer), kHeap);
    out.mov(x86::rdi, context(&Context::machine));
    call_out(out, apply_slowly);
    out.mov(kHeap, saved(&Registers::heap_pointer));
    out.test(rax, rax);
    out.jz(is_saturated);
    out.mov(kValue, rax);
    out.return_value();

    out.bind(is_saturated);
    out.mov(kStack, saved(&Registers::cost_stack));
    out.mov(kFrame, saved(&Registers::frame));
    out.mov(rax, saved(&Registers::instruction));
    for (std::uint32_t index = 0; index < kGeneralCount; ++index) out.mov(kGeneral[index], slot(index));
    out.jmp(x86::qword_ptr(rax));
}

}  // namespace

void write_apply_stubs(Writer& out) {
    for (const auto& [is_pointer, frame] : out.table.apply_frames()) ApplyStub(out, is_pointer, frame).write();
    write_apply_slowly(out);
}

}  // namespace mc::rts::jit
