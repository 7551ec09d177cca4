// The judgement on expressions, and the forms that need no file of their own.
#include <algorithm>

#include "compiler/typecheck/checker.hpp"

namespace mc::compiler::types {

typed::Expression* Checker::check(const ast::Expression& expression, const Type* expected) {
    if (!module_.extensions.has(Extension::DeferTypeErrors)) return check_form(expression, expected);
    return check_deferring(expected, [&](const Type* type) { return check_form(expression, type); });
}

typed::Expression* Checker::check_form(const ast::Expression& expression, const Type* expected) {
    using Kind = ast::ExpressionKind;
    using LambdaOrigin = typed::Lambda::Origin;
    const Span& span = expression.span;
    switch (expression.kind) {
    case Kind::Variable:
    case Kind::Constructor:
    case Kind::Application:
    case Kind::TypeApplication:
    case Kind::LeftSection:
    case Kind::Typed: return check_application(expression, expected);
    case Kind::Literal: return check_literal(expression.as<ast::LiteralExpression>().literal, expected, span);
    case Kind::Negation: return check_negation(expression.as<ast::Negation>(), expected);
    case Kind::RightSection: return check_right_section(expression.as<ast::RightSection>(), expected);
    case Kind::Lambda: {
        const auto& lambda = expression.as<ast::Lambda>();
        const ast::Clause clause{span, lambda.patterns, {{{span, {}, lambda.body}}}};
        return check_function({{&clause, 1}, lambda.patterns.size(), LambdaOrigin::Written, span, nullptr, "lambda"},
                              expected);
    }
    case Kind::LambdaCase:
        return check_function(
            {expression.as<ast::LambdaCase>().alternatives, 1, LambdaOrigin::Written, span, nullptr, "case"}, expected);
    case Kind::Let: {
        const auto& let = expression.as<ast::Let>();
        const ScopeGuard guard(solver_);
        typed::BindingGroups groups = check_bindings(*let.bindings);
        return builder_.let(std::move(groups), check(*let.body, expected), span);
    }
    case Kind::If: return check_if(expression.as<ast::If>(), expected);
    case Kind::MultiWayIf: {
        typed::Clause clause{{}, {}, check_bodies(expression.as<ast::MultiWayIf>().bodies, expected)};
        return builder_.match({}, {std::move(clause)}, "multi-way if", expected, span);
    }
    case Kind::Case: {
        const auto& choice = expression.as<ast::Case>();
        return check_match({infer(*choice.scrutinee)}, choice.alternatives, "case", expected, span);
    }
    case Kind::Do: return check_do(expression.as<ast::Do>(), expected);
    case Kind::Tuple: return check_tuple(expression.as<ast::Tuple>(), expected);
    case Kind::List: return check_list(expression.as<ast::List>(), expected);
    case Kind::Range: return check_range(expression.as<ast::Range>(), expected);
    case Kind::Comprehension: return check_comprehension(expression.as<ast::Comprehension>(), expected);
    case Kind::RecordConstruction: return check_construction(expression.as<ast::RecordConstruction>(), expected);
    case Kind::RecordUpdate: return check_update(expression.as<ast::RecordUpdate>(), expected);
    case Kind::CostCentre: {
        const auto& centre = expression.as<ast::CostCentre>();
        return entry(typed::Entry::Kind::Pragma, centre.label, check(*centre.body, expected), centre.body->span);
    }
    case Kind::Operators:
    case Kind::Proc:
    case Kind::ArrowApplication:
    case Kind::ArrowForm: break;
    }
    broken_invariant("an expression was not renamed");
}

typed::Expression* Checker::check_condition(const ast::Expression& condition) {
    const SiteGuard site(*this, Site::Kind::Condition);
    return check(condition, known_.boolean);
}

typed::Expression* Checker::check_if(const ast::If& choice, const Type* expected) {
    typed::Expression* condition = check_condition(*choice.condition);
    typed::Clause when_true = Builder::clause({builder_.truth(true)}, check(*choice.then_branch, expected));
    typed::Clause when_false = Builder::clause({builder_.truth(false)}, check(*choice.else_branch, expected));
    return builder_.match({condition}, {std::move(when_true), std::move(when_false)}, "case", expected, choice.span);
}

typed::Expression* Checker::check_tuple(const ast::Tuple& tuple, const Type* expected) {
    const std::size_t size = tuple.elements.size();
    const TypeConstructor* constructor = tuple.is_unboxed ? environment_.unboxed_tuple(size) : environment_.tuple(size);
    const bool is_section = std::count(tuple.elements.begin(), tuple.elements.end(), nullptr) > 0;
    const Type* type = is_section ? solver_.unknown() : expected;
    const Types components = split_constructor(constructor, size, type, origin(Cause::Expression, tuple.span));

    const Type* whole = type;
    for (std::size_t index = size; index-- > 0;) {
        if (tuple.elements[index] == nullptr) whole = environment_.function_type(components[index], whole);
    }
    expect(expected, whole, tuple.span);

    Variables gaps;
    Expressions elements;
    for (std::size_t index = 0; index < size; ++index) {
        const ast::Expression* element = tuple.elements[index];
        if (element == nullptr) gaps.push_back(builder_.temporary(components[index]));
        elements.push_back(element != nullptr ? check_polymorphic(*element, components[index])
                                              : builder_.use(gaps.back()));
        if (!tuple.is_unboxed) lifting_.require_lifted(components[index], Lifting::Place::TypeArgument, tuple.span, {});
    }
    typed::Expression* function = builder_.constructor(constructor->constructors.front(), tuple.span);
    const Type* built = make_application(type_arena_, constructor, components);
    function->type = builder_.function_type(elements, built);
    typed::Expression* value = builder_.apply(function, std::move(elements), built, tuple.span);
    return builder_.lambda(typed::Lambda::Origin::Generated, std::move(gaps), value, whole, tuple.span);
}

const Type* Checker::element_of(const Type* list, const Span& span, Cause cause) {
    const Type* element = split_constructor(environment_.list(), 1, list, origin(cause, span)).front();
    lifting_.require_lifted(element, Lifting::Place::TypeArgument, span, "[]");
    return element;
}

typed::Expression* Checker::check_list(const ast::List& list, const Type* expected) {
    const Type* element = element_of(expected, list.span);
    Expressions items;
    items.reserve(list.elements.size());
    for (const ast::Expression* item : list.elements) items.push_back(check_polymorphic(*item, element));
    return builder_.expression(typed::List{std::move(items)}, environment_.list_type(element), list.span);
}

typed::Expression* Checker::check_range(const ast::Range& range, const Type* expected) {
    const Type* element = element_of(expected, range.span);
    Evidence* enumeration = require(known_.enumeration, element, Cause::Range, range.span);
    Expressions bounds;
    for (const ast::Expression* bound : {range.from, range.then, range.to}) {
        if (bound != nullptr) bounds.push_back(check(*bound, element));
    }
    const std::string method =
        std::string("enumFrom") + (range.then != nullptr ? "Then" : "") + (range.to != nullptr ? "To" : "");
    return overloading_.call_method(method, enumeration, std::move(bounds), environment_.list_type(element),
                                    range.span);
}

}  // namespace mc::compiler::types
