// Statements: in `do` blocks, comprehensions and guards.
#include <algorithm>

#include "compiler/typecheck/checker.hpp"

namespace mc::compiler::types {
namespace {

// A checked statement of a `do` block, waiting to be joined to the rest.
struct Step {
    const ast::Statement* statement;
    typed::BindingGroups groups = {};
    typed::Expression* action = nullptr;
    typed::Pattern* pattern = nullptr;
    Evidence* failure = nullptr;  // MonadFail, if the pattern can fail.
};

}  // namespace

// See Note [Rebindable syntax].
const ast::Expression& Checker::join_rebound(const ast::Do& block) {
    ast::Expression* rest = block.statements.back().expression;
    for (auto each = block.statements.rbegin() + 1; each != block.statements.rend(); ++each) {
        const Span& span = each->span;
        if (each->kind == ast::StatementKind::Let) {
            rest = ast::make<ast::Let>(arena_, span, each->bindings, rest);
            continue;
        }
        if (each->pattern != nullptr) {
            std::vector<ast::Clause> clauses = {{span, {each->pattern}, {{{span, {}, rest}}}}};
            if (each->failure != nullptr && can_fail(*each->pattern))
                clauses.push_back(
                    {span, {ast::make<ast::WildcardPattern>(arena_, span)}, {{{span, {}, each->failure}}}});
            rest = ast::make<ast::LambdaCase>(arena_, span, std::move(clauses));
        }
        ast::Expression* partial = ast::make<ast::Application>(arena_, span, each->sequencer, each->expression);
        rest = ast::make<ast::Application>(arena_, span, partial, rest);
    }
    return *rest;
}

// Two loops rather than recursion, since a block may be very long.
typed::Expression* Checker::check_do(const ast::Do& block, const Type* expected) {
    if (std::ranges::any_of(block.statements, &ast::Statement::sequencer)) return check(join_rebound(block), expected);
    const ScopeGuard guard(solver_);
    const Type* monad = nullptr;
    Evidence* sequencing = nullptr;
    std::vector<Step> steps;
    for (const ast::Statement& statement : std::span(block.statements).first(block.statements.size() - 1)) {
        Step& step = steps.emplace_back(Step{&statement});
        if (statement.kind == ast::StatementKind::Let) {
            step.groups = check_bindings(*statement.bindings);
            continue;
        }
        const SiteGuard site(*this, Site::Kind::Statement);
        if (monad == nullptr) {
            monad = solver_.unknown();
            const Type* action = make_application(type_arena_, monad, solver_.unknown());
            expect(expected, action, statement.span, Cause::Statement);
            expected = action;
            sequencing = require(known_.monad, monad, Cause::Statement, statement.span);
        }
        const Type* yielded = solver_.unknown();
        step.action = check(*statement.expression, make_application(type_arena_, monad, yielded));
        if (statement.kind != ast::StatementKind::Bind) continue;
        if (can_fail(*statement.pattern))
            step.failure = require(known_.monad_fail, monad, Cause::FailablePattern, statement.span);
        step.pattern = check_pattern(*statement.pattern, yielded);
    }

    typed::Expression* rest = check(*block.statements.back().expression, expected);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        const Span& span = step->statement->span;
        if (step->action == nullptr) {
            rest = builder_.let(std::move(step->groups), rest, span);
        } else if (step->pattern == nullptr) {
            rest = overloading_.call_method(">>", sequencing, {step->action, rest}, expected, span);
        } else {
            const Type* yielded = step->pattern->type;
            std::vector<typed::Clause> clauses = {Builder::clause({step->pattern}, rest)};
            if (step->failure != nullptr) {
                const std::string message =
                    "Pattern match failure in do expression at " + step->pattern->span.describe();
                typed::Expression* text =
                    builder_.expression(typed::Literal{typed::Literal::Kind::String, message}, known_.string);
                clauses.push_back(
                    Builder::clause({builder_.wildcard(yielded)},
                                    overloading_.call_method("fail", step->failure, {text}, expected, span)));
            }
            typed::Expression* continuation = builder_.matcher(yielded, std::move(clauses), expected, span);
            rest = overloading_.call_method(">>=", sequencing, {step->action, continuation}, expected, span);
        }
    }
    return rest;
}

bool Checker::can_fail(const ast::Pattern& pattern) {
    using Kind = ast::PatternKind;
    const auto any_can_fail = [&](const std::vector<ast::Pattern*>& parts) {
        return std::any_of(parts.begin(), parts.end(), [&](const ast::Pattern* part) { return can_fail(*part); });
    };
    const auto has_siblings = [&](const ast::Ident& name) {
        return constructor_named(name).parent->constructors.size() > 1;
    };
    switch (pattern.kind) {
    case Kind::Wildcard:
    case Kind::Variable:
    case Kind::Lazy: return false;
    case Kind::Literal:
    case Kind::List:
    case Kind::NPlusK: return true;
    case Kind::Constructor: {
        const auto& applied = pattern.as<ast::ConstructorPattern>();
        return has_siblings(applied.constructor) || any_can_fail(applied.arguments);
    }
    case Kind::Record: {
        const auto& record = pattern.as<ast::RecordPattern>();
        const auto field_can_fail = [&](const auto& field) { return can_fail(*field.value); };
        return has_siblings(record.constructor) ||
               std::any_of(record.fields.begin(), record.fields.end(), field_can_fail);
    }
    case Kind::Tuple: return any_can_fail(pattern.as<ast::TuplePattern>().elements);
    case Kind::As: return can_fail(*pattern.as<ast::AsPattern>().pattern);
    case Kind::Bang: return can_fail(*pattern.as<ast::BangPattern>().pattern);
    case Kind::View: return can_fail(*pattern.as<ast::ViewPattern>().pattern);
    case Kind::Typed: return can_fail(*pattern.as<ast::TypedPattern>().pattern);
    case Kind::Operators: break;
    }
    broken_invariant("a pattern was not renamed");
}

typed::Expression* Checker::check_comprehension(const ast::Comprehension& comprehension, const Type* expected) {
    const Type* element = element_of(expected, comprehension.span);
    const ScopeGuard guard(solver_);
    std::vector<typed::Qualifier> qualifiers = check_qualifiers(comprehension.qualifiers, true);
    return builder_.expression(
        typed::Comprehension{std::move(qualifiers), check_polymorphic(*comprehension.element, element)},
        environment_.list_type(element), comprehension.span);
}

// Their patterns may enter scopes, so the caller holds a ScopeGuard.
std::vector<typed::Qualifier> Checker::check_qualifiers(const std::vector<ast::Statement>& statements,
                                                        bool draws_from_lists) {
    std::vector<typed::Qualifier> qualifiers;
    for (const ast::Statement& statement : statements) {
        typed::Qualifier& qualifier = qualifiers.emplace_back();
        switch (statement.kind) {
        case ast::StatementKind::Transform:
        case ast::StatementKind::Group: broken_invariant("a comprehension was not renamed");
        case ast::StatementKind::Body: qualifier.value = check_condition(*statement.expression); break;
        case ast::StatementKind::Let:
            qualifier.kind = typed::Qualifier::Kind::Let;
            qualifier.groups = check_bindings(*statement.bindings);
            break;
        case ast::StatementKind::Bind: {
            const Type* matched = draws_from_lists ? solver_.unknown() : solver_.hole();
            qualifier.kind = typed::Qualifier::Kind::Bind;
            qualifier.value =
                check(*statement.expression, draws_from_lists ? environment_.list_type(matched) : matched);
            qualifier.pattern = check_pattern(*statement.pattern, matched);
            break;
        }
        }
    }
    return qualifiers;
}

}  // namespace mc::compiler::types
