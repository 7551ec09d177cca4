// What each of the processor's registers is for.
//
// Note [x86 convention]
// Bytecode register N has a general register if N is below kGeneralCount and a vector register if it is below
// kVectorCount, as well as its word of the frame. So a function finds its first arguments in registers, and the rest in
// its frame. A return passes its first result in kValue, with kFrame just above the link, the link's return point in
// rax and Program::code in rcx. No register but the fixed ones below survives a call. rax and rcx are scratch.
// The processor's stack holds one C frame, which starts with a copy of the Context, and rsp does not move.
//
// Note [Predicted returns]
// The processor cannot predict a jump from a thunk back to whoever forced it. So a thunk is entered by `call`, whose
// address is dropped at once, and is left by pushing the return point and `ret`. Functions gain nothing from that.
#pragma once

#include <asmjit/x86.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "rts/closure/objects.hpp"
#include "rts/jit/services.hpp"

namespace mc::rts::jit {

namespace x86 = asmjit::x86;
using asmjit::Imm;
using asmjit::Label;
using asmjit::Operand;
using x86::CondCode;
using x86::eax;
using x86::ecx;
using x86::Gp;
using x86::Mem;
using x86::rax;
using x86::rcx;
using x86::Xmm;

inline constexpr std::uint32_t kGeneralCount = 8;
inline constexpr std::uint32_t kVectorCount = 14;
// rdx comes last because division needs it.
inline constexpr std::array<x86::Gpq, kGeneralCount> kGeneral = {x86::rbx, x86::rsi, x86::rdi, x86::r8,
                                                                 x86::r9,  x86::r10, x86::r11, x86::rdx};
inline constexpr x86::Gpq kValue = kGeneral[0];
inline constexpr x86::Gpq kFrame = x86::rbp;
inline constexpr x86::Gpq kHeap = x86::r12;
inline constexpr x86::Gpd kStack = x86::r13d;  // Registers::cost_stack follows it, for the timer's thread.
inline constexpr x86::Gpq kRegisters = x86::r14;
inline constexpr x86::Gpq kStackTables = x86::r15;
inline constexpr Xmm kVectorScratch = x86::xmm15;
inline constexpr Xmm kOtherVectorScratch = x86::xmm14;

// As offsetof, which is not promised to work on a derived type.
template <class Object, class Member>
std::int32_t offset_of(Member Object::*member) {
    static const Object kSample{};
    return static_cast<std::int32_t>(reinterpret_cast<const char*>(&(kSample.*member)) -
                                     reinterpret_cast<const char*>(&kSample));
}

// A member of the object that `pointer`, which has this tag, points to.
template <class Object, class Member>
Mem field(const Gp& pointer, Member Object::*member, Word tag = 0) {
    constexpr std::size_t kBytes = sizeof(Member);  // NOLINT(bugprone-sizeof-expression): it may be a pointer.
    return x86::ptr(pointer, offset_of(member) - static_cast<std::int32_t>(tag), std::min(kBytes, kWordBytes));
}

template <class Member>
Mem saved(Member Registers::*member) {
    return field(kRegisters, member);
}

template <class Member>
Mem context(Member Context::*member) {
    return field(x86::rsp, member);
}

constexpr std::int32_t in_bytes(std::int64_t words) { return static_cast<std::int32_t>(words * 8); }

inline Mem word_at(const Gp& base, std::int64_t index, Word tag = 0) {
    return x86::qword_ptr(base, in_bytes(index) - static_cast<std::int32_t>(tag));
}
inline Mem slot(std::int64_t index) { return word_at(kFrame, index); }

// The halves of a Link, and of a header.
inline Mem low_half(Mem word) {
    word.setSize(sizeof(Cell));
    return word;
}
inline Mem high_half(const Mem& word) { return low_half(word).cloneAdjusted(sizeof(Cell)); }

}  // namespace mc::rts::jit
