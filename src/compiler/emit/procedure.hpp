// Writes the code of one function or thunk. Its steps are in procedure.cpp, and its control flow in branches.cpp.
//
// Note [The current stack]
// A stack variable costs nothing while it is the machine's current stack. It is saved in a register only when another
// must become current while it still lives, or when it is captured or passed.
//
// Note [Lines of stack variables]
// The top of a stack variable is known if a Push gave it, or an Adopt of such a variable. In a register or a closure it
// then has the node of the first line, and only the current stack is moved to other lines; see Note [Lines]. Any other
// variable keeps the line that it came with.
#pragma once

#include <optional>

#include "compiler/anf/builder.hpp"
#include "compiler/emit/assembler.hpp"
#include "compiler/emit/register_file.hpp"
#include "compiler/emit/tables.hpp"

namespace mc::compiler::emit {

class ProcedureWriter {
public:
    ProcedureWriter(const Code& code, Tables& tables) : code_(code), tables_(tables), liveness_(tables.liveness) {}

    bytecode::Procedure write();

private:
    using Atom = anf::Atom;
    using Term = anf::Term;
    using Variable = anf::Variable;
    using Values = std::vector<bytecode::Value>;
    using Registers = std::vector<std::uint32_t>;

    struct State {
        RegisterFile::Occupants occupants;
        Atom current_stack;  // Void if no live variable names it.
        std::int32_t line;
    };

    struct Block {
        Label label;
        Atom current_stack;
        std::optional<RegisterFile::Occupants> occupants;  // The first jump settles where the parameters go,
        std::int32_t line = 0;                             // and the line.
    };

    // Entry and straight-line steps
    std::uint32_t take_parameters(Variable* closure);
    const Term* open_closure(Variable* closure);
    void write_term(const Term* step);
    const Term* write_allocations(const Term* first);
    void allocate(const Term& let);
    std::uint32_t description_of(Variable* variable);
    std::uint32_t words_for(const Term& let);
    std::vector<Atom> payload_for(Variable* variable);
    void write_binding(const Term& step);
    void write_stack_binding(const Term& step);
    void write_tail(const anf::Operation& operation);
    bool keeps_frame(const anf::Operation& operation);
    std::optional<std::uint32_t> as_known_call(std::vector<Atom>& operands);
    Registers assign_results(const Term& step);

    // Control flow
    void declare_blocks(const Term& let);
    void write_blocks(const Term& let);
    void write_jump(const anf::Operation& jump);
    void write_moves(std::vector<std::pair<std::uint32_t, bytecode::Value>> moves);
    void write_switch(const Term& step);
    bool write_comparison(const Term& step);
    void write_two_ways(const Term& branch, const anf::Alternative& first, Label otherwise);
    void write_alternative(const anf::Alternative& alternative, std::uint32_t subject);

    // Operands and stacks
    bytecode::Value value(Atom atom);
    Values values(std::span<const Atom> atoms);
    Values non_void_values(std::span<const Atom> atoms);
    std::uint32_t in_register(Atom atom);
    Variable* temporary(anf::Representation representation);
    void switch_to(Atom stack);
    void switch_to(Atom stack, const anf::Site& site);
    void switch_for(const anf::Operation& operation);
    void move_to_line(std::int32_t line);
    void save_current_stack();
    void return_to_first_line(std::uint32_t saved_stack, std::int32_t line);
    void release(std::span<Variable* const> variables);
    void keep_only(const anf::VariableSet& live);
    std::uint32_t frame(Symbol span = Symbol());
    State state() const { return {registers_.occupants(), current_stack_, line_}; }
    void restore(const State& saved);

    const Code& code_;
    Tables& tables_;
    anf::Liveness& liveness_;
    Arena temporaries_;
    Assembler out_;
    RegisterFile registers_;
    Atom current_stack_;
    std::int32_t line_ = 0;  // How far the machine's stack is past the value of `current_stack_`.
    std::unordered_map<const Variable*, Block> blocks_;
};

}  // namespace mc::compiler::emit
