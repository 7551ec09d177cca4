// What a processor's back end gives the rest of the JIT. See Note [Machine code].
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "rts/jit/code_table.hpp"

namespace mc::rts {
class CostCentreStacks;
}

namespace mc::rts::jit {

// A stretch of code. Places are bytes from the start of all the code.
struct Stretch {
    std::uint32_t procedure;  // bytecode::kNone for the shared stubs.
    std::size_t begin;
    std::size_t end;
};

struct Generated {
    std::vector<std::uint8_t> bytes;  // They run at any address.
    std::vector<Stretch> stretches;

    std::size_t start = 0;  // A function `void (const Context*)` that returns to the running thread's top frame.
    std::size_t evaluate_indirection = 0;
    std::size_t evaluate_others = 0;
    std::vector<std::size_t> entries;        // By procedure.
    std::vector<std::uint32_t> entry_cells;  // By procedure.

    std::size_t largest_frame_words = 0;  // The most that a procedure writes from its frame's start.
    std::size_t largest_reserve_words = 0;

    // DWARF call frame instructions that hold wherever generated code has called out, and the return address's column.
    std::vector<std::uint8_t> unwinding;
    std::uint8_t return_address_register = 0;
};

// Leaves in the table the place of each return point.
Generated generate(const Program& program, const CostCentreStacks& stacks, CodeTable& table);

}  // namespace mc::rts::jit
