// The code that all procedures share.
#pragma once

#include <cstdint>
#include <vector>

#include "rts/jit/x86/writer.hpp"

namespace mc::rts::jit {

void write_stubs(Writer& out);

// Of every Apply frame in the table, so this comes after the procedures.
void write_apply_stubs(Writer& out);

// DWARF call frame instructions for the one C frame that Stubs::start makes.
std::vector<std::uint8_t> unwinding_instructions();
inline constexpr std::uint8_t kDwarfReturnAddress = 16;

// Calls a C++ function. Its arguments are in place.
template <class Function>
void call_out(Writer& out, Function* function) {
    out.load_constant(rax, reinterpret_cast<Word>(function));
    out.call(rax);
}

// Lets the function in rax work on the stack, whose newest frame ends at kFrame. Unless its Next says to leave, kValue
// is then to be returned to the frame below kFrame.
void hand_over(Writer& out);

// The same, with that return, through Stubs::hand_over.
template <class Function>
void hand_over_to(Writer& out, Function* work) {
    out.load_constant(rax, reinterpret_cast<Word>(work));
    out.jmp(out.stubs.hand_over);
}

}  // namespace mc::rts::jit
