// Making and using values of polymorphic types. See Note [Checking and inferring].
#include <algorithm>
#include "compiler/typecheck/checker.hpp"
#include "compiler/typecheck/type_kinds.hpp"

namespace mc::compiler::types {
namespace {

// The primitives say for themselves how they hold their arguments.
bool accepts_unlifted_types(const typed::Expression& function) {
    const auto* global = std::get_if<typed::Global>(&function.node);
    return global != nullptr && global->name.module == "GHC.Prim";
}

// With both its arguments it becomes a `case`, so its result may be unlifted.
bool is_seq(const typed::Expression& function) {
    return accepts_unlifted_types(function) && std::get<typed::Global>(function.node).name.text == "seq";
}

}  // namespace

Checker::Opening Checker::open(const TypeVariables& variables, const Types& context, Naming naming) {
    Opening opening{&solver_.open_scope(), {}, {}};
    for (const TypeVariable* variable : variables) {
        const Type* rigid = make_rigid(type_arena_, *variable, opening.rigid, opening.scope->level, variable->span);
        opening.rigid.bind(variable, rigid);
        if (naming == Naming::Scoped) source_.bind(variable->name, rigid);
    }
    for (const Type* predicate : context) {
        opening.dictionaries.push_back(builder_.dictionary(opening.rigid.apply(type_arena_, predicate)));
        solver_.assume(*opening.scope, opening.dictionaries.back());
    }
    solver_.enter_with_givens(*opening.scope);
    return opening;
}

Checker::Opening Checker::open_instance(const Instance& instance, Naming naming) {
    Opening opening = open(instance.variables, instance.context, naming);
    for (const TypeVariable* variable : instance.variables)
        opening.rigid.find(variable)->as<TypeVariable>()->is_abstract = true;
    return opening;
}

typed::Expression* Checker::close(Opening opening, typed::Expression* body, const Type* type, const Span& span) {
    if (opening.dictionaries.empty()) return body;
    typed::Expression* lambda =
        builder_.lambda(typed::Lambda::Origin::Dictionaries, std::move(opening.dictionaries), body, type, span);
    opening.scope->body = &std::get<typed::Lambda>(lambda->node).body;
    return lambda;
}

Checker::Abstraction Checker::abstract(const Type* type, Naming naming, const Span& span,
                                       const BodyChecker& check_body) {
    const auto* forall = resolve(type)->as<Forall>();
    if (forall == nullptr) return {check_body(type), nullptr};
    const ScopeGuard guard(solver_);
    Opening opening = open(forall->variables, forall->context, naming);
    const Type* inner = opening.rigid.apply(type_arena_, forall->body);
    typed::Expression* body = abstract(inner, Naming::Anonymous, span, check_body).expression;
    Scope* scope = opening.scope;
    return {close(std::move(opening), body, type, span), scope};
}

Substitution Checker::fresh_unknowns(const TypeVariables& variables) {
    Substitution unknowns;
    for (const TypeVariable* variable : variables) unknowns.bind(variable, solver_.unknown());
    return unknowns;
}

// The type arguments, if any, choose the first variables.
typed::Expression* Checker::instantiate(typed::Expression* value, const Origin& use, std::span<const Argument> types) {
    Substitution outer;  // For the kinds of a later Forall's variables, which substituting leaves as they were.
    while (const auto* forall = resolve(value->type)->as<Forall>()) {
        Substitution choices;
        for (const TypeVariable* variable : forall->variables) {
            const bool is_written = !types.empty() && !variable->is_inferred;
            choices.bind(variable, is_written ? source_.convert(*types.front().type) : solver_.unknown());
            if (is_written) types = types.subspan(1);
        }
        if (std::ranges::any_of(forall->variables, &TypeVariable::own_kind) ||
            resolve(forall->body)->kind == Type::Kind::Forall) {
            for (const TypeVariable* variable : forall->variables) outer.bind(variable, choices.find(variable));
            solver_.require_kinds(forall->variables, outer, use);
        }
        if (is_seq(*value) && !forall->variables.empty()) {
            lifting_.require_lifted(choices.find(forall->variables.front()), Lifting::Place::TypeArgument, use.span,
                                    use.subject);
        } else if (!accepts_unlifted_types(*value)) {
            lifting_.note_instantiation(*forall, choices, use.span, use.subject);
        }
        const Type* type = choices.apply(type_arena_, forall->body);
        if (forall->context.empty()) {
            value->type = type;
            continue;
        }
        std::vector<Evidence*> dictionaries;
        for (const Type* predicate : forall->context) {
            dictionaries.push_back(solver_.require(choices.apply(type_arena_, predicate), use));
        }
        value = overloading_.apply(value, std::move(dictionaries), type);
    }
    if (!types.empty()) {
        error(types.front().span, "cannot apply an expression of type " + TypePrinter().quoted(value->type) +
                                      " to a type argument: it has no type variable left to choose");
    }
    return value;
}

typed::Expression* Checker::subsume(typed::Expression* value, const Type* expected, const Origin& use) {
    const auto check_body = [&](const Type* opened) {
        typed::Expression* instance = instantiate(value, use);
        solver_.require_equal(opened, instance->type, use);
        return instance;
    };
    return abstract(expected, Naming::Anonymous, use.span, check_body).expression;
}

typed::Expression* Checker::check_polymorphic(const ast::Expression& expression, const Type* expected) {
    if (resolve(expected)->kind != Type::Kind::Forall) return check(expression, expected);
    const auto check_body = [&](const Type* opened) { return check(expression, opened); };
    return abstract(expected, Naming::Anonymous, expression.span, check_body).expression;
}

// Nothing if the type is plainly not a function's, so that the caller can say why it should be.
std::optional<Arrow> Checker::split_function(const Type* type, const Span& span) {
    if (const std::optional<Arrow> arrow = as_function(type)) return arrow;
    if (head_constructor(type) != nullptr) return std::nullopt;
    const auto* unknown = resolve(type)->as<Unknown>();
    const bool is_hole = unknown != nullptr && unknown->is_hole;
    const Arrow arrow{is_hole ? solver_.hole() : solver_.unknown(), is_hole ? solver_.hole() : solver_.unknown()};
    expect(type, environment_.function_type(arrow.parameter, arrow.result), span);
    return arrow;
}

// The arguments that make the constructor into `type`.
Types Checker::split_constructor(const TypeConstructor* constructor, std::size_t arity, const Type* type,
                                 const Origin& origin) {
    Spine spine = spine_of(type);
    if (spine.head == constructor && spine.arguments.size() == arity) return std::move(spine.arguments);
    Types arguments(arity);
    for (const Type*& argument : arguments) argument = solver_.unknown();
    solver_.require_equal(type, make_application(type_arena_, constructor, arguments), origin);
    return arguments;
}

}  // namespace mc::compiler::types
