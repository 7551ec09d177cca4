// The methods of instances and the defaults of classes, each of which becomes a top-level binding.
#include <algorithm>

#include "compiler/typecheck/checker.hpp"

namespace mc::compiler::types {
namespace {

std::unordered_map<Name, const ast::Binding*> by_method(const ast::Bindings& definitions) {
    std::unordered_map<Name, const ast::Binding*> found;
    for (const ast::Binding* binding : definitions.items)
        found.emplace(binding->binders.front().variable.name, binding);
    return found;
}

// What a type from a class's declaration comes to in one of its instances.
const Type* at_instance(Arena& arena, const Instance& instance, const Type* type) {
    return Substitution(instance.type_class->constructor->parameters, instance.arguments).apply(arena, type);
}

}  // namespace

void Checker::check_defaults(const ast::ClassDeclaration& declaration) {
    const TypeConstructor& constructor = *environment_.find_type(declaration.name.name);
    const Class& type_class = *constructor.type_class;
    const Types context = {constructor.constructors.front()->result};
    const auto definitions = by_method(declaration.defaults);
    for (const Method& method : type_class.methods) {
        if (method.default_type == nullptr) continue;
        const ast::Binding& definition = *definitions.at(method.name);
        const std::size_t mark = solver_.mark();
        const ScopeGuard guard(solver_);
        const TypeVariables variables = with_kind_variables(constructor, constructor.parameters);
        Opening opening = open(variables, context, Naming::Scoped);
        typed::Expression* body = check_method(definition, opening.rigid.apply(type_arena_, method.default_type));
        const Type* type = make_forall(type_arena_, variables, context, method.default_type);
        result_.bindings.push_back(builder_.binding(builder_.variable(type_class.default_name(method), type),
                                                    close(std::move(opening), body, type, definition.span),
                                                    definition.span));
        result_.bindings.back()->inlining = inlining_of(definition.binders.front());
        solver_.simplify(mark);
    }
}

void Checker::check_instance(const DeclaredInstance& declared) {
    const Instance& instance = *declared.instance;
    const std::size_t mark = solver_.mark();
    derived_ = declared.syntax->derived_by != ast::DerivingStrategy::Unspecified ? &instance : nullptr;
    build_dictionary(instance);

    const auto definitions = by_method(declared.syntax->methods);
    for (const Method& method : instance.type_class->methods) {
        const auto found = definitions.find(method.name);
        const ast::Binding* definition = found != definitions.end() ? found->second : nullptr;
        const Span& span = definition != nullptr ? definition->span : instance.span;
        const Type* own_type = at_instance(type_arena_, instance, method.type);

        const ScopeGuard guard(solver_);
        Opening opening = open_instance(instance, Naming::Scoped);
        opening.scope->own_instance = &instance;
        const Type* expected = opening.rigid.apply(type_arena_, own_type);
        typed::Expression* body = definition != nullptr ? check_method(*definition, expected)
                                                        : supply_method(declared, method, opening.rigid, expected);
        const Type* type = make_forall(type_arena_, instance.variables, instance.context, own_type);
        result_.bindings.push_back(builder_.binding(builder_.variable(instance.method_name(method), type),
                                                    close(std::move(opening), body, type, span), span));
        if (definition != nullptr) result_.bindings.back()->inlining = inlining_of(definition->binders.front());
    }
    derived_ = nullptr;
    solver_.simplify(mark);
}

// The scope is given no body to bind dictionaries around, so the binding keeps the shape that Role::Instance promises.
void Checker::build_dictionary(const Instance& instance) {
    const ScopeGuard guard(solver_);
    const Opening opening = open_instance(instance, Naming::Anonymous);
    const Type* predicate = opening.rigid.apply(type_arena_, head_predicate(type_arena_, instance));
    std::vector<Evidence*> superclasses;
    for (const Type* superclass : superclasses_of(type_arena_, predicate)) {
        superclasses.push_back(solver_.require(superclass, origin(Cause::Superclass, instance.span)));
    }
    Expressions methods;
    for (const Method& method : instance.type_class->methods) {
        Expressions dictionaries;
        for (const typed::Variable* dictionary : opening.dictionaries) dictionaries.push_back(builder_.use(dictionary));
        const Type* type = at_instance(type_arena_, instance, method.type);
        methods.push_back(builder_.call(instance.method_name(method), std::move(dictionaries), type, instance.span));
    }
    typed::Expression* record = builder_.expression(typed::List{}, predicate, instance.span);
    overloading_.pass(record, builder_.constructor(instance.type_class->constructor->constructors.front()),
                      std::move(superclasses), std::move(methods));

    const Type* type = type_of_instance(type_arena_, instance);
    typed::Variable* variable = builder_.variable(instance.name, type);
    variable->is_dictionary = instance.context.empty();
    typed::Expression* value =
        builder_.lambda(typed::Lambda::Origin::Dictionaries, opening.dictionaries, record, type, instance.span);
    result_.bindings.push_back(builder_.binding(variable, value, instance.span));
    result_.bindings.back()->role = typed::Role::Instance;
}

typed::Expression* Checker::check_method(const ast::Binding& definition, const Type* expected) {
    const auto check_body = [&](const Type* opened) { return check_definition(definition, opened); };
    const ast::Binder& binder = definition.binders.front();
    if (binder.signature == nullptr)
        return abstract(expected, Naming::Anonymous, definition.span, check_body).expression;

    // The signature is nearly always the class's own, and then one abstraction serves both.
    const Type* declared = source_.convert(*binder.signature);
    typed::Expression* value = abstract(declared, Naming::Scoped, definition.span, check_body).expression;
    if (solver_.try_equal(expected, declared)) return value;
    const SiteGuard site(*this, Site::Kind::Definition, binder.variable.name.text.view());
    return subsume(builder_.expression(typed::Let{{}, value}, declared, definition.span), expected,
                   origin(Cause::Signature, binder.signature->span));
}

// A method that the instance does not define: a newtype's representation's, the class's default, or an error.
typed::Expression* Checker::supply_method(const DeclaredInstance& declared, const Method& method,
                                          const Substitution& rigid, const Type* expected) {
    const Instance& instance = *declared.instance;
    const Origin use = origin(Cause::Use, instance.span, method.name.text.view());
    const auto given_dictionary = [&](const Name& function, const Type* predicate, const Type* type) {
        predicate = rigid.apply(type_arena_, predicate);
        typed::Expression* head = builder_.global(function, make_forall(type_arena_, {}, {predicate}, type));
        head->span = instance.span;
        return overloading_.apply(head, {solver_.require(predicate, use)}, type);
    };
    if (declared.syntax->via != nullptr) {
        const Substitution other(instance.type_class->constructor->parameters, spine_of(declared.borrowed).arguments);
        const Types sides = {rigid.apply(type_arena_, other.apply(type_arena_, method.type)), expected};
        solver_.require(make_application(type_arena_, known_.coercible, sides), use);
    }
    if (declared.borrowed != nullptr) return given_dictionary(method.name, declared.borrowed, expected);
    if (method.default_type == nullptr) {
        typed::Expression* message =
            builder_.address(instance.span.describe() + ": No instance nor default method for class operation " +
                             method.name.text.str() + "\n");
        return builder_.call(known_.missing_method_error, {message}, expected, instance.span);
    }
    const Type* type = rigid.apply(type_arena_, at_instance(type_arena_, instance, method.default_type));
    typed::Expression* value =
        given_dictionary(instance.type_class->default_name(method), head_predicate(type_arena_, instance), type);
    return method.default_type == method.type ? value : subsume(value, expected, use);
}

}  // namespace mc::compiler::types
