// The classes whose instances the solver makes up, and the kinds that it finds.
#include <algorithm>

#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/solver.hpp"

namespace mc::compiler::types {

bool Solver::solve_typeable(const Wanted& wanted, const Type* type) {
    type = resolve(type);
    Evidence& evidence = *wanted.evidence;
    if (const auto* application = type->as<Application>()) {
        for (const Type* part : {application->function, application->argument}) {
            evidence.arguments.push_back(solve_subgoal(wanted, make_application(arena_, known_.typeable, part)));
        }
    } else if (const auto* constructor = type->as<TypeConstructor>()) {
        evidence.constructor = constructor;
    } else {
        return false;
    }
    evidence.kind = Evidence::Kind::TypeRep;
    return true;
}

// Never waits, so no binding is inferred to need a call stack.
void Solver::solve_call_stack(const Wanted& wanted) {
    Evidence& evidence = *wanted.evidence;
    evidence.kind = Evidence::Kind::CallStack;
    for (const Scope* scope = wanted.scope; scope != nullptr && evidence.arguments.empty(); scope = scope->parent) {
        for (Evidence* given : scope->givens) {
            if (resolve(given->predicate) == known_.has_call_stack) evidence.arguments = {given};
        }
    }
    const bool reads_stack =
        wanted.origin.subject == known_.has_call_stack->type_class->methods.front().name.text.view();
    if (wanted.origin.cause == Origin::Cause::Use && !reads_stack) {
        evidence.function = wanted.origin.subject;
        evidence.span = wanted.origin.span;
    }
}

// The innermost binding of the name decides, but a binding without a signature takes the parameter itself if it can.
bool Solver::solve_implicit(const Wanted& wanted, const Types& arguments) {
    for (const Scope* scope = wanted.scope; scope != nullptr && !scope->is_inferring; scope = scope->parent) {
        for (Evidence* given : scope->givens) {
            const auto [head, bound] = spine_of(given->predicate);
            if (head != known_.implicit || !same_type(bound[0], arguments[0])) continue;
            require_equal(arguments[1], bound[1], wanted.origin);
            wanted.evidence->become(given);
            return true;
        }
    }
    return false;
}

bool Solver::solve_has_field(const Wanted& wanted, const Types& arguments) {
    const auto* label = resolve(arguments[0])->as<TypeConstructor>();
    const TypeConstructor* record = data_declaration_of(spine_of(arguments[1]));
    if (label == nullptr || !ast::is_symbol(label->name) || record == nullptr) return false;
    for (const DataConstructor* constructor : record->constructors) {
        for (const Field& field : constructor->fields) {
            if (field.label.text.empty() || ast::label_of(field.label.text) != ast::symbol_text(label->name)) continue;
            const Type* selector = environment_.find_value(field.label)->type;
            if (selector == nullptr || resolve(field.type)->kind == Type::Kind::Forall) return false;
            Substitution unknowns;
            for (const TypeVariable* variable : free_parts(under_foralls(selector)).variables)
                unknowns.bind(variable, unknown());
            require_equal(environment_.function_type(arguments[1], arguments[2]),
                          unknowns.apply(arena_, under_foralls(selector)), wanted.origin);
            wanted.evidence->kind = Evidence::Kind::Field;
            wanted.evidence->constructor = record;
            wanted.evidence->function = field.label.text.view();
            return true;
        }
    }
    return false;
}

// See Note [Kinds in the checker].
void Solver::require_kinds(const TypeVariables& variables, const Substitution& choices, const Origin& origin) {
    for (const TypeVariable* variable : variables) {
        if (variable->own_kind == nullptr || variable->own_kind->is_ground) continue;
        const TypeVariables parts = free_parts(variable->own_kind).variables;
        if (!std::ranges::all_of(parts, [&](const TypeVariable* part) { return choices.find(part) != nullptr; }))
            continue;
        for (const TypeVariable* part : parts) kind_unknowns_.push_back(choices.find(part));
        const Types sides = {choices.find(variable), choices.apply(arena_, variable->own_kind)};
        wanted_.push_back({make_application(arena_, known_.has_kind, sides), nullptr, scope_, origin});
    }
}

// Null if it is not known.
const Type* Solver::kind_of(const Type* type) {
    auto [head, arguments] = spine_of(type);
    if (const auto* family = head->as<FamilyApplication>()) {
        arguments.insert(arguments.begin(), family->arguments.begin(), family->arguments.end());
        head = family->constructor;
    }
    const Type* kind = nullptr;
    if (const auto* variable = head->as<TypeVariable>()) kind = variable->own_kind;
    if (const auto* constructor = head->as<TypeConstructor>();
        constructor != nullptr && constructor->own_kind != nullptr) {
        Substitution unknowns;
        for (const TypeVariable* variable : free_parts(constructor->own_kind).variables)
            unknowns.bind(variable, kind_unknowns_.emplace_back(unknown()));
        kind = unknowns.apply(arena_, constructor->own_kind);
    }
    for (const Type* argument : arguments) {
        const std::optional<Arrow> arrow = kind != nullptr ? as_function(kind) : std::nullopt;
        if (!arrow) return nullptr;
        if (const Type* given = arrow->parameter->is_ground ? nullptr : kind_of(argument))
            try_equal(arrow->parameter, given);
        kind = arrow->result;
    }
    return kind;
}

// A kind that nothing settles is `Type`.
void Solver::default_kinds() {
    while (!kind_unknowns_.empty()) {
        for (const Unknown* unknown : free_parts(std::exchange(kind_unknowns_, {})).unknowns)
            set_solution(*unknown, environment_.type_kind());
        simplify(0);
    }
}

}  // namespace mc::compiler::types
