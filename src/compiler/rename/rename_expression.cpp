// Expressions, statements and clauses.
#include "compiler/rename/renamer.hpp"

namespace mc::compiler {

// Their variables stay in scope until the caller's Scope ends.
void Renamer::statements(std::vector<ast::Statement>& list) {
    for (ast::Statement& statement : list) {
        if (statement.expression != nullptr) expression(statement.expression);
        if (statement.pattern != nullptr) single_pattern(statement.pattern);
        if (statement.bindings != nullptr) local_bindings(*statement.bindings);
    }
}

void Renamer::expression(ast::Expression*& slot) {
    using Kind = ast::ExpressionKind;
    ast::Expression& node = *slot;
    const Scope scope(names_);
    switch (node.kind) {
    case Kind::Variable: names_.value(node.as<ast::Variable>().variable); return;
    case Kind::Constructor:
        names_.value(node.as<ast::Constructor>().constructor);
        slot = use_of(node.as<ast::Constructor>().constructor);
        return;
    case Kind::Literal: return;
    case Kind::Application:
        expression(node.as<ast::Application>().function);
        return expression(node.as<ast::Application>().argument);
    case Kind::TypeApplication:
        expression(node.as<ast::TypeApplication>().function);
        allows_type_wildcards_ = true;
        type(node.as<ast::TypeApplication>().argument);
        module_.type_arguments.push_back(node.as<ast::TypeApplication>().argument);
        allows_type_wildcards_ = false;
        return;
    case Kind::Negation: return expression(node.as<ast::Negation>().operand);
    case Kind::LeftSection:
        return section(node.as<ast::LeftSection>().function, node.as<ast::LeftSection>().operand, true, node.span);
    case Kind::RightSection:
        return section(node.as<ast::RightSection>().function, node.as<ast::RightSection>().operand, false, node.span);
    case Kind::Lambda: patterns(node.as<ast::Lambda>().patterns); return expression(node.as<ast::Lambda>().body);
    case Kind::LambdaCase: return clauses(node.as<ast::LambdaCase>().alternatives);
    case Kind::Let: local_bindings(*node.as<ast::Let>().bindings); return expression(node.as<ast::Let>().body);
    case Kind::If:
        expression(node.as<ast::If>().condition);
        expression(node.as<ast::If>().then_branch);
        return expression(node.as<ast::If>().else_branch);
    case Kind::MultiWayIf: return guarded_bodies(node.as<ast::MultiWayIf>().bodies);
    case Kind::Case: expression(node.as<ast::Case>().scrutinee); return clauses(node.as<ast::Case>().alternatives);
    case Kind::Do: return do_block(node.as<ast::Do>());
    case Kind::Tuple: return expressions(node.as<ast::Tuple>().elements);
    case Kind::List: return expressions(node.as<ast::List>().elements);
    case Kind::Range: {
        auto& range = node.as<ast::Range>();
        expression(range.from);
        if (range.then != nullptr) expression(range.then);
        if (range.to != nullptr) expression(range.to);
        return;
    }
    case Kind::Comprehension: return comprehension(node.as<ast::Comprehension>());
    case Kind::RecordConstruction: return construction(node.as<ast::RecordConstruction>());
    case Kind::RecordUpdate: return update(node.as<ast::RecordUpdate>());
    case Kind::Typed:
        signature(node.as<ast::Typed>().type);
        open_signature(node.as<ast::Typed>().type);
        return expression(node.as<ast::Typed>().expression);
    case Kind::CostCentre: return expression(node.as<ast::CostCentre>().body);
    case Kind::Operators: slot = operators(node.as<ast::Operators>().chain).tree; return;
    }
}

void Renamer::expressions(std::vector<ast::Expression*>& slots) {
    for (ast::Expression*& slot : slots) {
        if (slot != nullptr) expression(slot);
    }
}

std::vector<ast::Fixity> Renamer::value_operators(std::vector<ast::Ident>& names) {
    std::vector<ast::Fixity> fixities;
    fixities.reserve(names.size());
    for (ast::Ident& name : names) fixities.push_back(names_.value(name));
    return fixities;
}

Associated<ast::Expression> Renamer::operators(ast::OperatorChain<ast::Expression>& chain) {
    for (auto& link : chain.links) expression(link.operand);
    const auto combine = [&](const Operator& infix, ast::Expression* left, ast::Expression* right,
                             const Span& span) -> ast::Expression* {
        if (left == nullptr) return ast::make<ast::Negation>(arena_, span, right);
        ast::Expression* function = use_of(*infix.name);
        ast::Expression* partial = ast::make<ast::Application>(arena_, span.to(infix.name->span), function, left);
        return ast::make<ast::Application>(arena_, span, partial, right);
    };
    return associate(chain, value_operators(chain.operators), diagnostics_, combine);
}

// `(a + b *)` is wrong, because `a + b * x` would not have `a + b` as an operand.
void Renamer::section(ast::Expression*& function, ast::Expression*& operand, bool is_left, const Span& span) {
    auto* variable = function->try_as<ast::Variable>();
    ast::Ident& name = variable != nullptr ? variable->variable : function->as<ast::Constructor>().constructor;
    const Operator outer{&name, names_.value(name)};
    function = use_of(name);
    auto* inner = operand->try_as<ast::Operators>();
    if (inner == nullptr || inner->chain.is_parenthesised) return expression(operand);

    const bool has_operator = !inner->chain.operators.empty() || inner->chain.links.front().negation != Span();
    const Associated<ast::Expression> resolved = operators(inner->chain);
    operand = resolved.tree;
    const ast::Fixity& root = resolved.root.fixity;
    if (!has_operator || (is_left ? binds_left(root, outer.fixity) : binds_right(outer.fixity, root))) return;
    diagnostics_
        .error(span, "the operator " + outer.describe() + " of a section must have lower precedence than " +
                         resolved.root.describe() + " in its operand")
        .add_hint("put the operand in parentheses");
}

void Renamer::do_block(ast::Do& block) {
    statements(block.statements);
    if (block.statements.empty()) {
        diagnostics_.error(block.span, "empty 'do' block")
            .add_hint("its statements must be indented more than the enclosing block");
    } else if (block.statements.back().kind != ast::StatementKind::Body) {
        diagnostics_.error(block.statements.back().span, "the last statement in a 'do' block must be an expression");
    }
}

void Renamer::guarded_bodies(std::vector<ast::GuardedBody>& bodies) {
    for (ast::GuardedBody& guarded : bodies) {
        const Scope scope(names_);
        statements(guarded.guards);
        expression(guarded.body);
    }
}

void Renamer::clauses(std::vector<ast::Clause>& list) {
    for (ast::Clause& clause : list) {
        const Scope scope(names_);
        patterns(clause.patterns);
        if (clause.right.where != nullptr) local_bindings(*clause.right.where);
        guarded_bodies(clause.right.bodies);
    }
}

}  // namespace mc::compiler
