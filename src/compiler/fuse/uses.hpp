// What each name of a module is bound to, and how it is used.
#pragma once

#include <cstddef>
#include <unordered_map>

#include "compiler/fuse/rewriter.hpp"

namespace mc::compiler::fuse {

struct Uses {
    const Expression* value = nullptr;  // Null for a parameter or a field.
    bool may_inline = true;
    std::size_t order = 0;  // In which variables come into scope; 0 at the top level.
    std::size_t count = 0;
    bool is_repeatable = false;        // Some use may run several times for one evaluation of the binding.
    const Expression* call = nullptr;  // In which the latest use is an argument.

    bool is_single() const { return count == 1 && !is_repeatable; }
};

class UseTable {
public:
    explicit UseTable(const core::Module& module);

    // Null unless it is a variable or a top-level name of this module.
    const Uses* of(const Expression& atom) const;
    const Uses& of(const core::Variable* variable) const { return locals_.at(variable); }

    // Whether its value leads back to it.
    bool is_recursive(const Uses& binding) const;

private:
    // Orders of variables. Those before `repeatable` are bound outside a function that the place is in. Those before
    // `in_sequence` are bound outside the sequence of IO actions that it is part of.
    struct Scope {
        std::size_t repeatable;
        std::size_t in_sequence;
    };

    void visit(const Expression& expression, Scope scope, const Expression* call = nullptr);
    void visit_call(const Expression& expression, Scope scope);
    void visit_lambda(const core::Lambda& lambda, Scope scope);

    std::unordered_map<const core::Variable*, Uses> locals_;
    std::unordered_map<Name, Uses> globals_;
    std::size_t next_order_ = 1;
};

}  // namespace mc::compiler::fuse
