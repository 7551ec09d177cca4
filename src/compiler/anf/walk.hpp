// Ways to visit a term's parts, and small questions about them.
#pragma once

#include <algorithm>

#include "compiler/anf/anf.hpp"

namespace mc::compiler::anf {

// The atoms of this step alone, those of the objects that it binds included.
template <class Visit>
void for_each_atom(Term& term, Visit&& visit) {
    for (Atom& operand : term.operation.operands) visit(operand);
    visit(term.operation.stack);
    visit(term.subject);
    if (term.kind != Term::Kind::Let) return;
    for (Variable* variable : term.variables) {
        for (Atom& field : variable->object->fields) visit(field);
        visit(variable->object->birth);
    }
}

// Every step of `term` and of the objects in it, outermost first. `visit` may rewrite the step that it is given.
template <class Visit>
void for_each_step(Term* term, Visit&& visit) {
    for (; term != nullptr; term = term->next) {
        visit(*term);
        for (Alternative& alternative : term->alternatives) for_each_step(alternative.body, visit);
        if (term->kind != Term::Kind::Let) continue;
        for (Variable* variable : term->variables) for_each_step(variable->object->body, visit);
    }
}

// Every Tail that leaves `term`'s function or jumps, those of its blocks included.
template <class Visit>
void for_each_exit(Term* term, Visit&& visit) {
    for (; term->next != nullptr; term = term->next) {
        if (!term->binds_blocks()) continue;
        for (Variable* label : term->variables) for_each_exit(label->object->body, visit);
    }
    for (Alternative& alternative : term->alternatives) for_each_exit(alternative.body, visit);
    if (term->kind == Term::Kind::Tail) visit(*term);
}

// An IO action or the like: whatever takes a state token.
inline bool is_effect(const Operation& operation) {
    if (operation.kind == Operation::Kind::Primitive)
        return info(operation.primitive).purity == bytecode::Purity::Effect;
    return operation.kind == Operation::Kind::Apply &&
           std::any_of(operation.operands.begin(), operation.operands.end(), [](Atom atom) { return atom.is_void(); });
}

// Whether the step may be left out when nothing uses its results.
inline bool is_discardable(const Operation& operation) {
    switch (operation.kind) {
    case Operation::Kind::Return:
    case Operation::Kind::Adopt: return true;
    case Operation::Kind::Push: return !operation.counts_entry;
    case Operation::Kind::Primitive: {
        const bytecode::Purity purity = info(operation.primitive).purity;
        return purity == bytecode::Purity::Total || purity == bytecode::Purity::Partial;
    }
    case Operation::Kind::Evaluate:
    case Operation::Kind::Apply:
    case Operation::Kind::Jump: return false;
    }
    return false;
}

// Whether it compares two words or doubles, and gives 0 or 1.
bool is_comparison(bytecode::Primitive primitive);

Representation representation_of(Atom atom);

// Whether the atom can stand for the variable. A state token may be passed where any type is.
bool fits(Atom atom, const Variable* variable);

// The value of a step that does nothing but return or evaluate it.
std::optional<Atom> yielded_by(const Term& step);

// A thunk that only picks a field of a one-constructor value, which the collector can evaluate.
struct Selection {
    Variable* whole = nullptr;
    const Constructor* constructor = nullptr;
    std::size_t field = 0;
};

std::optional<Selection> as_selection(const Object& thunk);

// Roughly the number of instructions. Counting stops soon after `limit`.
std::uint32_t size_of(const Term* term, std::uint32_t limit = UINT32_MAX / 2);

}  // namespace mc::compiler::anf
