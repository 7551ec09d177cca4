// Walks over core, and copies it. Core may share subexpressions, so none is changed in place.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "compiler/core/core.hpp"
#include "compiler/support/arena.hpp"

namespace mc::compiler::fuse {

using core::Expression;

template <class Node>
const Node* as(const Expression& expression) {
    return std::get_if<Node>(&expression.node);
}

// An expression as a function and all its arguments, of which there may be none.
struct Call {
    explicit Call(const Expression& expression);

    bool is_of(std::string_view module, std::string_view name) const;

    const Expression* head;
    std::vector<const Expression*> arguments;
};

// A child is in tail position if its value is the expression's. A lambda's body is not.
using VisitChild = std::function<void(const Expression& child, bool is_tail)>;
void for_each_child(const Expression& expression, const VisitChild& visit);

class Rewriter {
public:
    explicit Rewriter(Arena& arena) : arena_(arena) {}

    using RewriteChild = std::function<Expression*(const Expression& child, bool is_tail)>;
    Expression* copy(const Expression& expression, const RewriteChild& rewrite);

    // Each has the type and the span of `like`.
    Expression* node(decltype(Expression::node) node, const Expression& like);
    Expression* call(const Name& function, std::vector<Expression*> arguments, const Expression& like);

    const core::Variable* variable(Symbol name = Symbol()) { return arena_.make<core::Variable>(name, core::Type()); }

private:
    Arena& arena_;
    std::unordered_map<const Expression*, const Expression*> attempts_;  // The latest copy of each.
};

}  // namespace mc::compiler::fuse
