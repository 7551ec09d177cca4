// Expressions, statements and clauses.
#include "compiler/rename/renamer.hpp"

namespace mc::compiler {

// Their variables stay in scope until the caller's Scope ends.
void Renamer::statements(std::vector<ast::Statement>& list) {
    for (ast::Statement& each : list) statement(each);
}

void Renamer::statement(ast::Statement& each) {
    if (each.expression != nullptr) expression(each.expression);
    if (each.pattern != nullptr) single_pattern(each.pattern);
    if (each.bindings != nullptr) local_bindings(*each.bindings);
}

void Renamer::variable(ast::Ident& use) {
    if (ast::is_implicit_spelling(use.name.text.view())) return;
    if (names_.values.find(use.name.text) != nullptr || !defer_ambiguous_field(use)) names_.value(use);
}

ast::Expression* Renamer::library_call(std::string_view module, std::string_view text,
                                       const std::vector<ast::Expression*>& arguments, const Span& span) {
    ast::Expression* call = ast::make_name(arena_, {span, Name::global(module, text)});
    for (ast::Expression* argument : arguments) call = ast::make<ast::Application>(arena_, span, call, argument);
    return call;
}

// For `[]` or a list.
void Renamer::overload_list(ast::Expression*& slot) {
    if (!module_.extensions.has(Extension::OverloadedLists)) return;
    const Span span = slot->span;
    const auto* list = slot->try_as<ast::List>();
    const ast::Literal length{ast::LiteralKind::Integer, std::to_string(list != nullptr ? list->elements.size() : 0)};
    slot =
        syntax_call("GHC.IsList", "fromListN", {ast::make<ast::LiteralExpression>(arena_, span, length), slot}, span);
}

void Renamer::expression(ast::Expression*& slot) {
    using Kind = ast::ExpressionKind;
    ast::Expression& node = *slot;
    const Scope scope(names_);
    switch (node.kind) {
    case Kind::Variable: return variable(node.as<ast::Variable>().variable);
    case Kind::Constructor:
        if (node.as<ast::Constructor>().constructor.name == ast::list_name()) return overload_list(slot);
        names_.value(node.as<ast::Constructor>().constructor);
        slot = use_of(node.as<ast::Constructor>().constructor);
        return;
    case Kind::Literal: slot = rebind_literal(node.as<ast::LiteralExpression>()); return;
    case Kind::Application:
        expression(node.as<ast::Application>().function);
        return expression(node.as<ast::Application>().argument);
    case Kind::TypeApplication:
        expression(node.as<ast::TypeApplication>().function);
        wildcards_ = Wildcards::AreInferred;
        type(node.as<ast::TypeApplication>().argument);
        module_.type_arguments.push_back(node.as<ast::TypeApplication>().argument);
        wildcards_ = Wildcards::Refused;
        return;
    case Kind::Negation: return expression(node.as<ast::Negation>().operand);
    case Kind::LeftSection:
        return section(node.as<ast::LeftSection>().function, node.as<ast::LeftSection>().operand, true, node.span);
    case Kind::RightSection:
        return section(node.as<ast::RightSection>().function, node.as<ast::RightSection>().operand, false, node.span);
    case Kind::Lambda: patterns(node.as<ast::Lambda>().patterns); return expression(node.as<ast::Lambda>().body);
    case Kind::LambdaCase: return clauses(node.as<ast::LambdaCase>().alternatives);
    case Kind::Let: local_bindings(*node.as<ast::Let>().bindings); return expression(node.as<ast::Let>().body);
    case Kind::If: {
        auto& choice = node.as<ast::If>();
        expression(choice.condition);
        expression(choice.then_branch);
        expression(choice.else_branch);
        if (!rebinds_syntax()) return;
        slot = syntax_call({}, "ifThenElse", {choice.condition, choice.then_branch, choice.else_branch}, node.span);
        return;
    }
    case Kind::MultiWayIf: return guarded_bodies(node.as<ast::MultiWayIf>().bodies);
    case Kind::Case: expression(node.as<ast::Case>().scrutinee); return clauses(node.as<ast::Case>().alternatives);
    case Kind::Do: {
        const Symbol outer = std::exchange(do_qualifier_, node.as<ast::Do>().qualifier);
        slot = do_block(node.as<ast::Do>());
        do_qualifier_ = outer;
        return;
    }
    case Kind::Tuple: return expressions(node.as<ast::Tuple>().elements);
    case Kind::List: expressions(node.as<ast::List>().elements); return overload_list(slot);
    case Kind::Range: {
        auto& range = node.as<ast::Range>();
        expression(range.from);
        if (range.then != nullptr) expression(range.then);
        if (range.to != nullptr) expression(range.to);
        if (module_.extensions.has(Extension::OverloadedLists))
            slot = syntax_call("GHC.IsList", "fromList", {slot}, node.span);
        return;
    }
    case Kind::Comprehension: slot = comprehension(node.as<ast::Comprehension>()); return;
    case Kind::RecordConstruction: slot = construction(node.as<ast::RecordConstruction>()); return;
    case Kind::RecordUpdate: slot = update(node.as<ast::RecordUpdate>()); return;
    case Kind::Typed:
        value_signature(node.as<ast::Typed>().type);
        open_signature(node.as<ast::Typed>().type);
        return expression(node.as<ast::Typed>().expression);
    case Kind::CostCentre: return expression(node.as<ast::CostCentre>().body);
    case Kind::Operators: slot = operators(node.as<ast::Operators>().chain).tree; return;
    case Kind::Proc: slot = proc(node.as<ast::Proc>()); return;
    case Kind::ArrowApplication:
    case Kind::ArrowForm:
        diagnostics_.error(node.span, "an arrow command stands where an expression is expected")
            .add_hint("a command belongs after 'proc pattern ->'; one that is an operand needs parentheses");
        return;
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
        if (left == nullptr) return negation(right, span);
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
