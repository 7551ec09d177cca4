// Equations, lambdas and the alternatives of a `case`.
#include "compiler/typecheck/checker.hpp"

namespace mc::compiler::types {
namespace {

// A parameter is named after the first clause's variable for it, so that dumps read like the source.
Name parameter_name(std::span<const ast::Clause> clauses, std::size_t position) {
    const auto* variable =
        clauses.empty() ? nullptr : clauses.front().patterns[position]->try_as<ast::VariablePattern>();
    return Name::fresh(variable != nullptr ? variable->variable.name.text : Symbol("argument"));
}

}  // namespace

typed::Expression* Checker::check_definition(const ast::Binding& binding, const Type* expected) {
    const ast::Binder& binder = binding.binders.front();
    const SiteGuard site(*this, Site::Kind::Definition, binder.variable.name.text.view());
    const std::size_t arity = binding.clauses.front().patterns.size();
    const Function function{binding.clauses, arity, typed::Lambda::Origin::Equations, binding.span, &binder};
    if (!module_.extensions.has(Extension::DeferTypeErrors)) return check_function(function, expected);
    return check_deferring(expected, [&](const Type* type) { return check_function(function, type); });
}

// `parameters` are those of lambdas further out: a Forall between two arrows splits the function there.
typed::Expression* Checker::check_function(const Function& function, const Type* expected, Variables parameters) {
    const auto taken_before = static_cast<std::ptrdiff_t>(parameters.size());
    const Type* rest = expected;
    while (parameters.size() < function.arity && resolve(rest)->kind != Type::Kind::Forall) {
        std::optional<Arrow> arrow = split_function(rest, function.span);
        if (!arrow) {
            const std::string subject =
                function.binder == nullptr
                    ? "the lambda has "
                    : "the equations for " + quote(function.binder->variable.spelling()) + " have ";
            error(function.span,
                  subject + count_of(function.arity, "argument") + ", but the expected type " +
                      TypePrinter().quoted(expected) +
                      (parameters.empty() ? " is not a function's" : " has only " + std::to_string(parameters.size())));
            arrow = Arrow{solver_.unknown(), solver_.unknown()};
        }
        parameters.push_back(builder_.variable(parameter_name(function.clauses, parameters.size()), arrow->parameter));
        rest = arrow->result;
    }
    typed::Expression* body = nullptr;
    if (resolve(rest)->kind == Type::Kind::Forall && parameters.size() < function.arity) {
        const auto check_rest = [&](const Type* opened) { return check_function(function, opened, parameters); };
        body = abstract(rest, Naming::Anonymous, function.span, check_rest).expression;
    } else {
        body = check_equations(function, parameters, rest);
    }
    return builder_.lambda(function.origin, {parameters.begin() + taken_before, parameters.end()}, body, expected,
                           function.span);
}

typed::Expression* Checker::check_equations(const Function& function, const Variables& parameters, const Type* result) {
    Expressions scrutinees;
    for (const typed::Variable* parameter : parameters) scrutinees.push_back(builder_.use(parameter));
    const ast::Binder* binder = function.binder;
    const std::string description =
        binder != nullptr ? "function " + binder->variable.name.text.str() : std::string(function.description);
    typed::Expression* body = check_match(std::move(scrutinees), function.clauses, description, result, function.span);
    if (binder == nullptr) return entry(typed::Entry::Kind::Lambda, Symbol("\\"), body, function.span);
    if (binder->is_generated) return body;
    if (!binder->cost_centre.empty())
        body = entry(typed::Entry::Kind::Pragma, binder->cost_centre, body, function.span);
    return entry(typed::Entry::Kind::Binding, binder->variable.name.text, body, function.span);
}

typed::Expression* Checker::check_match(Expressions scrutinees, std::span<const ast::Clause> clauses,
                                        const std::string& description, const Type* result, const Span& span) {
    std::vector<typed::Clause> checked;
    for (const ast::Clause& clause : clauses) {
        const ScopeGuard guard(solver_);
        typed::Clause& own = checked.emplace_back();
        for (const ast::Pattern* pattern : clause.patterns) {
            const SiteGuard site(*this, Site::Kind::Pattern);
            own.patterns.push_back(check_pattern(*pattern, scrutinees[own.patterns.size()]->type));
        }
        if (clause.right.where != nullptr) own.where = check_bindings(*clause.right.where);
        own.bodies = check_bodies(clause.right.bodies, result);
    }
    if (scrutinees.empty() && checked.size() == 1 && checked.front().bodies.front().guards.empty()) {
        return builder_.let(std::move(checked.front().where), checked.front().bodies.front().body, span);
    }
    return builder_.match(std::move(scrutinees), std::move(checked), description, result, span);
}

std::vector<typed::GuardedBody> Checker::check_bodies(const std::vector<ast::GuardedBody>& bodies, const Type* result) {
    std::vector<typed::GuardedBody> checked;
    for (const ast::GuardedBody& body : bodies) {
        const ScopeGuard guard(solver_);
        std::vector<typed::Qualifier> guards = check_qualifiers(body.guards, false);
        checked.push_back({std::move(guards), check_polymorphic(*body.body, result)});
    }
    return checked;
}

typed::Expression* Checker::entry(typed::Entry::Kind kind, Symbol label, typed::Expression* body, const Span& span) {
    return derived_ != nullptr ? body : builder_.expression(typed::Entry{kind, label, body}, body->type, span);
}

}  // namespace mc::compiler::types
