// Makes terms, one step after another.
#pragma once

#include <span>
#include <utility>

#include "compiler/anf/anf.hpp"
#include "compiler/support/arena.hpp"

namespace mc::compiler::anf {

Operation returning(std::vector<Atom> results);
Operation evaluating(Atom value);
Operation applying(Atom function, std::span<const Atom> arguments, Atom stack);
Operation jumping(Variable* label, std::span<const Atom> arguments);
Operation adopting(Atom birth, Atom caller);

// Variables as operands. State tokens carry nothing, so they become Void.
Atom atom_of(Variable* variable);
std::vector<Atom> atoms_of(std::span<Variable* const> variables);

class Builder {
public:
    // The first step goes in `*hole`.
    explicit Builder(Arena& arena, Term** hole = nullptr) : arena_(arena), hole_(hole) {}
    // It uses up these blank steps before it makes new ones.
    Builder(Arena& arena, std::vector<Term*>& spare_steps)
        : arena_(arena), hole_(nullptr), spare_steps_(&spare_steps) {}

    Arena& arena() const { return arena_; }

    Variable* variable(Representation representation = Representation::Lifted, Symbol name = Symbol());
    Variable* evaluated_variable();
    Variable* stack_variable();
    // The same in all but identity and object.
    Variable* variable_like(const Variable& original);
    std::vector<Variable*> variables_like(std::span<Variable* const> originals);

    Object* object(Object::Kind kind, Atom birth = Atom());
    // With a new variable for its caller's stack.
    Object* function(std::vector<Variable*> parameters, Atom birth);
    // A new label, bound to a block whose body is yet to be written.
    Variable* block(std::vector<Variable*> parameters);

    // These leave the builder at the step's continuation.
    void append(Term* step);
    Term* bind(std::vector<Variable*> results, Operation operation);
    void let(std::vector<Variable*> variables, bool is_recursive = false);
    Variable* let(Object* object);
    Variable* evaluate(Atom value);
    void unpack(Atom subject, const Constructor* constructor, std::vector<Variable*> fields);

    // These end the term. Later steps are dropped, until `move_to`.
    void tail(Operation operation);
    void unreachable();
    Term* branch(Atom subject, std::vector<Alternative> alternatives);

    // Returns where the next step would have gone.
    Term** move_to(Term** hole) { return std::exchange(hole_, hole); }

private:
    Term* new_step(Term::Kind kind);
    Term* end_with(Term::Kind kind);

    Arena& arena_;
    Term** hole_;
    std::vector<Term*>* spare_steps_ = nullptr;
};

}  // namespace mc::compiler::anf
