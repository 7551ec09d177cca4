// The interpreter's registers, and the steps that its instructions share.
//
// Note [Threaded code]
// An instruction is its handler's address and then its operands, a cell each unless said otherwise. A register is named
// by its byte offset in the frame, and a label by its byte offset from the instruction. An instruction that may be
// returned to ends with a ReturnPoint. Each is a function of the Engine that says whether it fell through to the next.
// All are inlined into one function, and the Engine's address never escapes it, so its members stay in the processor's
// registers. Whatever is rare happens out of line, between `save` and `restore`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "rts/interpreter/handlers.hpp"
#include "rts/primitives/always_inline.hpp"
#include "rts/threads/stack.hpp"

namespace mc::rts {

template <class Element>
MC_INLINE Element* add_bytes(Element* start, std::ptrdiff_t bytes) {
    using Byte = std::conditional_t<std::is_const_v<Element>, const char, char>;
    return reinterpret_cast<Element*>(reinterpret_cast<Byte*>(start) + bytes);
}

// A thunk with code of its own, as opposed to what one has become.
MC_INLINE bool is_program_object(const Closure& closure) {
    return closure.descriptor_and_flags >= kKindCount * kDescriptorBytes;
}

MC_INLINE Ref follow_indirections(Ref ref) {
    while (!ref.is_evaluated() && ref->is(Kind::Indirection)) ref = ref.get<Indirection>()->target;
    return ref;
}

struct Engine {
    const Cell* ip;
    Word* fp;
    Word* hp;
    Machine& machine;
    const Cell* code;

    MC_INLINE Cell operand(std::size_t index) const { return ip[kHandlerCells + index]; }
    template <class Value = Word>
    MC_INLINE Value wide_operand(std::size_t index) const {
        return load<Value>(ip + kHandlerCells + index);
    }
    // The register that an operand names.
    MC_INLINE Word& slot(std::size_t index) const { return *add_bytes(fp, operand(index)); }
    MC_INLINE const Cell* label(std::size_t index) const {
        return add_bytes(ip, static_cast<std::int32_t>(operand(index)));
    }
    MC_INLINE const Cell* following(std::size_t operand_cells) const { return ip + kHandlerCells + operand_cells; }

    MC_INLINE bool fall_through(std::size_t operand_cells) {
        ip = following(operand_cells);
        return true;
    }
    MC_INLINE bool go_to(const Cell* target) {
        ip = target;
        return false;
    }

    MC_INLINE StackId stack() const { return machine.registers.stack(); }
    MC_INLINE bool is_past_limit(const Word* frame) const {
        return frame > machine.registers.stack_limit.load(std::memory_order_relaxed);
    }

    // Closes the frame so that it carries on at this return point, and gives the word above it.
    MC_INLINE Word* link_to(const Cell* return_point) const {
        Word* const top = add_bytes(fp, ReturnPoint::before(return_point).frame_bytes);
        top[-1] = Link::to(static_cast<std::uint32_t>(return_point - code), stack()).bits;
        return top;
    }

    // To the frame below `fp`.
    MC_INLINE bool return_value(Word value) {
        const Link link{fp[-1]};
        ip = code + link.return_point();
        machine.registers.set_stack(link.stack());
        const ReturnPoint& point = ReturnPoint::before(ip);
        fp = add_bytes(fp, -static_cast<std::ptrdiff_t>(point.frame_bytes));
        *add_bytes(fp, point.result_bytes) = value;
        return false;
    }

    // Goes back to the scheduler, which will resume the frame at this return point. See Note [Safe points].
    MC_INLINE bool pause_at(const Cell* return_point) {
        machine.thread().chunk().top = link_to(return_point);
        return go_to(code + kLeaveCell);
    }

    // Starts a function whose arguments are at `fp`.
    MC_INLINE bool start(const Cell* entry) {
        if (is_past_limit(fp)) [[unlikely]] {
            return pause_at(entry);
        }
        return go_to(entry);
    }

    // Evaluates, for the frame below `top`, something that is neither evaluated nor an indirection.
    MC_INLINE bool enter(Ref thunk, Word* top) {
        top[0] = thunk.bits;
        Closure& closure = *reinterpret_cast<Closure*>(thunk.bits);  // NOLINT(performance-no-int-to-ptr)
        if (!is_program_object(closure) || is_past_limit(top)) [[unlikely]] {
            fp = top;
            return go_to(code + return_point_of(FrameKind::Evaluate));
        }
        top[1] = Link::to(FrameKind::Update, closure.birth).bits;
        fp = top + 2;
        fp[0] = thunk.bits;
        ip = machine.program.describe(closure).entry;
        machine.registers.set_stack(closure.birth);
        closure.become(Kind::BlackHole);
        static_cast<Thunk&>(closure).result = reinterpret_cast<Word>(machine.registers.thread);
        return false;
    }

    MC_INLINE void save() const {
        machine.registers.heap_pointer = hp;
        machine.registers.frame = fp;
        machine.registers.instruction = ip;
    }
    MC_INLINE bool restore() {
        hp = machine.registers.heap_pointer;
        fp = machine.registers.frame;
        return go_to(machine.registers.instruction);
    }

    // Lets the runtime work on the stack, whose newest frame ends at `top`, and then does as it says.
    MC_INLINE bool hand_over(Word* top, Next (*work)(Machine&)) {
        machine.registers.heap_pointer = hp;
        machine.thread().chunk().top = top;
        const Next next = work(machine);
        hp = machine.registers.heap_pointer;
        if (next.leaves) [[unlikely]] {
            return go_to(code + kLeaveCell);
        }
        fp = machine.thread().chunk().top;
        return return_value(next.value);
    }
};

}  // namespace mc::rts
