// Turns a chain of operators into a tree, by their fixities (Haskell 2010, section 10.6).
#pragma once

#include "compiler/support/diagnostics.hpp"
#include "compiler/syntax/node.hpp"

namespace mc::compiler {

struct Operator {
    const ast::Ident* name = nullptr;  // Null for prefix minus.
    ast::Fixity fixity = {ast::Associativity::Left, 6};
    Span negation = {};

    // For example `'+' (infixl 6)`.
    std::string describe() const;
};

// In `a left b right c`, whether `b` belongs to that side. If neither holds, the two cannot be mixed.
bool binds_left(const ast::Fixity& left, const ast::Fixity& right);
bool binds_right(const ast::Fixity& left, const ast::Fixity& right);

void report_unmixable(const Operator& left, const Operator& right, const Span& span, Diagnostics& diagnostics);

template <class Node>
struct Associated {
    Node* tree;
    Operator root;  // Meaningless for a chain of one plain operand.
};

// `combine(op, left, right, span)` makes a node; for prefix minus `left` is null.
// Keeps its own stack, since a chain may be far longer than anything is nested.
template <class Node, class Combine>
Associated<Node> associate(const ast::OperatorChain<Node>& chain, const std::vector<ast::Fixity>& fixities,
                           Diagnostics& diagnostics, Combine combine) {
    std::vector<typename ast::OperatorChain<Node>::Link> operands;
    std::vector<Operator> pending;
    Operator root;
    const auto reduce = [&] {
        root = pending.back();
        pending.pop_back();
        const auto right = operands.back();
        if (root.name != nullptr) operands.pop_back();
        auto& result = operands.back();
        result.span = (root.name != nullptr ? result.span : root.negation).to(right.span);
        result.operand = combine(root, root.name != nullptr ? result.operand : nullptr, right.operand, result.span);
    };
    const auto push = [&](const Operator& next) {
        if (!pending.empty() && !binds_right(pending.back().fixity, next.fixity)) {
            report_unmixable(pending.back(), next, chain.links.front().span.to(chain.links.back().span), diagnostics);
        }
        pending.push_back(next);
    };
    for (std::size_t index = 0; index < chain.links.size(); ++index) {
        if (chain.links[index].negation != Span()) push({.negation = chain.links[index].negation});
        operands.push_back(chain.links[index]);
        if (index == chain.operators.size()) break;
        while (!pending.empty() && binds_left(pending.back().fixity, fixities[index])) reduce();
        push({&chain.operators[index], fixities[index]});
    }
    while (!pending.empty()) reduce();
    return {operands.back().operand, root};
}

}  // namespace mc::compiler
