// What a back end needs to know of a procedure in order to keep its registers in the processor's.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bytecode/image.hpp"

namespace mc::rts::jit {

// A bit for each of the first bytecode registers. The others are always in their frame.
using RegisterSet = std::uint32_t;

constexpr RegisterSet only(std::uint32_t index) { return index < 32 ? RegisterSet{1} << index : 0; }
constexpr RegisterSet below(std::uint32_t count) { return only(count) - 1; }

// One instruction.
struct Step {
    bytecode::Opcode opcode{};
    std::uint32_t arrivals = 0;  // How many places control comes from.
    RegisterSet reads = 0;
    RegisterSet writes = 0;
    RegisterSet traced = 0;  // The pointers of its frame.
    RegisterSet read_as_double = 0;

    RegisterSet live_before = 0;
    RegisterSet live_after = 0;
    RegisterSet doubles_before = 0;  // The next use of these may be as a double.
    RegisterSet doubles_after = 0;

    bool heads_loop = false;
    RegisterSet unchanged_across_calls = 0;  // In the loop that it heads, if that has any calls.

    // What must be in the frame while this instruction calls out.
    RegisterSet survivors() const { return (live_after & ~writes) | traced; }
};

class Flow {
public:
    Flow(const bytecode::Image& image, const bytecode::Procedure& procedure);

    std::span<const Step> steps() const { return steps_; }
    std::uint32_t index_at(std::uint32_t offset) const { return indices_[offset]; }

private:
    void decode(const bytecode::Image& image, const bytecode::Procedure& procedure);
    bool propagate();
    void summarise_loop(std::uint32_t head, std::uint32_t last);
    std::span<const std::uint32_t> successors(std::uint32_t index) const;

    std::vector<Step> steps_;
    std::vector<std::uint32_t> indices_;     // By offset in the code.
    std::vector<std::uint32_t> successors_;  // Of each step in turn.
    std::vector<std::uint32_t> first_successor_;
};

}  // namespace mc::rts::jit
