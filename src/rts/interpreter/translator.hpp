// The translation of one procedure, whose parts are in translate.cpp, translate_calls.cpp and translate_primitives.cpp.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bytecode/primitives.hpp"
#include "rts/interpreter/assembler.hpp"
#include "rts/interpreter/moves.hpp"

namespace mc::rts {

class Translator {
public:
    Translator(Program& program, Assembler& assembler, std::span<const Label> entries, std::uint32_t procedure);

    // Gives the number of words that its code may write from the frame's start.
    std::uint32_t run();

private:
    using Value = bytecode::Value;
    using List = std::span<const std::uint32_t>;

    // Where a call's results go: the layout of the frame that waits, and the registers. A tail call has none.
    struct Continuation {
        std::uint32_t layout = bytecode::kNone;
        List results;

        bool is_tail() const { return layout == bytecode::kNone; }
    };

    // translate.cpp
    void find_labels();
    void instruction(bytecode::Opcode opcode);
    Label target(std::uint32_t offset) const { return labels_[offset]; }
    void copy(std::uint32_t to, Value from);
    void flush_moves();
    Assembler& begin(Handler handler);
    // A register above all of the procedure's own, good until the next bytecode instruction.
    std::uint32_t spare();
    std::uint32_t in_register(Value value);
    void unpack();
    void reserve();
    void allocate();
    void jump(std::uint32_t offset);
    void switch_tag();
    void switch_word();

    // translate_calls.cpp
    Continuation read_continuation();
    void end_call(const Continuation& continuation);
    void collect_later_results(List results);
    std::uint32_t callee_frame(const Continuation& continuation) const;
    void pass(List arguments, std::uint32_t first_register);
    void evaluate(const Continuation& continuation, Value value);
    void call(const Continuation& continuation);
    void apply(const Continuation& continuation);
    void return_values();

    // translate_primitives.cpp
    void compute(List results, bytecode::Primitive primitive, List operands);
    bool compute_binary(std::uint32_t result, bytecode::Primitive primitive, List operands);
    void call_primitive(Handler handler, bytecode::Primitive primitive, List operands, std::size_t operand_cells);
    void invoke(const Continuation& continuation);
    void jump_unless();

    Program& program_;
    Assembler& assembler_;
    std::span<const Label> entries_;
    const bytecode::Procedure& procedure_;
    bytecode::CodeReader reader_;
    std::vector<Label> labels_;  // By offset in the bytecode.
    std::vector<Move> pending_moves_;
    std::uint32_t next_spare_ = 0;
    std::uint32_t extent_;
};

}  // namespace mc::rts
