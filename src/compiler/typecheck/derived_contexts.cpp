// Finds the contexts of instances from `deriving` clauses, by chapter 11 of the Haskell 2010 report.
//
// The instances may need each other, so every context starts as it is written and grows until none does. A need that
// cannot go into a context is passed over here: it is reported when the instance's methods are checked.
#include <algorithm>

#include "compiler/typecheck/declarations.hpp"

namespace mc::compiler::types {
namespace {

// The class applied to each type constructor that `variable` is found under, as `Functor` needs.
void add_container_needs(Arena& arena, const TypeConstructor* type_class, const Type* type,
                         const TypeVariable* variable, Types& needs) {
    type = under_foralls(type);
    const auto* application = type->as<Application>();
    if (application == nullptr || !mentions(type, variable)) return;
    const auto [head, arguments] = spine_of(type);
    const auto* constructor = head->as<TypeConstructor>();
    const bool is_taken_apart = constructor != nullptr && (constructor->sort == TypeConstructor::Sort::Tuple ||
                                                           constructor->sort == TypeConstructor::Sort::Function);
    if (!is_taken_apart) needs.push_back(make_application(arena, type_class, application->function));
    for (const Type* argument : arguments) add_container_needs(arena, type_class, argument, variable, needs);
}

void add_field_needs(Arena& arena, const Instance& instance, Types& needs) {
    const TypeConstructor* type_class = instance.type_class->constructor;
    const auto [head, given] = spine_of(instance.arguments.back());
    for (const DataConstructor* constructor : head->as<TypeConstructor>()->constructors) {
        const Types parameters = spine_of(constructor->result).arguments;
        Substitution bindings;
        for (std::size_t index = 0; index < given.size(); ++index)
            match_type(parameters[index], given[index], bindings);
        for (const Field& field : constructor->fields) {
            const Type* type = bindings.apply(arena, field.type);
            if (parameters.size() == given.size()) {
                needs.push_back(make_application(arena, type_class, type));
            } else if (const auto* element = resolve(parameters.back())->as<TypeVariable>()) {
                add_container_needs(arena, type_class, type, element, needs);
            }
        }
    }
}

void add_default_needs(Arena& arena, const Instance& instance, Types& needs) {
    const Substitution arguments(instance.type_class->constructor->parameters, instance.arguments);
    for (const Method& method : instance.type_class->methods) {
        const auto* forall = method.default_type != nullptr ? resolve(method.default_type)->as<Forall>() : nullptr;
        if (forall == nullptr) continue;
        for (const Type* predicate : forall->context) needs.push_back(arguments.apply(arena, predicate));
    }
}

// There are finitely many of these, so the contexts stop growing.
bool suits_context(const Instance& instance, const Type* predicate) {
    bool has_variable = false;
    for (const Type* argument : spine_of(predicate).arguments) {
        argument = resolve(argument);
        const bool is_own =
            std::find(instance.variables.begin(), instance.variables.end(), argument) != instance.variables.end();
        if (!is_own && !argument->is_ground) return false;
        has_variable = has_variable || is_own;
    }
    return has_variable;
}

}  // namespace

void Declarations::infer_contexts(const std::vector<DeclaredInstance>& instances) {
    std::vector<std::pair<Instance*, Types>> inferred;
    for (const DeclaredInstance& declared : instances) {
        if (!declared.syntax->infers_context || declared.instance->variables.empty()) continue;
        inferred.emplace_back(declared.instance, needs_of(declared));
    }
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (const auto& [instance, needs] : inferred) has_grown = extend_context(*instance, needs) || has_grown;
    }
    for (const auto& [instance, needs] : inferred) instance->context = without_implied(arena_, instance->context);
}

Types Declarations::needs_of(const DeclaredInstance& declared) {
    Types needs = superclasses_of(arena_, head_predicate(arena_, *declared.instance));
    if (declared.borrowed != nullptr) {
        needs.push_back(declared.borrowed);
    } else if (declared.syntax->derived_by == ast::DerivingStrategy::AnyClass) {
        add_default_needs(arena_, *declared.instance, needs);
    } else {
        add_field_needs(arena_, *declared.instance, needs);
    }
    return needs;
}

bool Declarations::extend_context(Instance& instance, const Types& needs) {
    const std::size_t mark = solver_.mark();
    const Origin origin{Origin::Cause::Deriving, instance.span, instance.type_class->constructor->name.text.view()};
    for (const Type* predicate : needs) solver_.require(predicate, origin);
    solver_.simplify(mark);

    const std::size_t size_before = instance.context.size();
    for (const Wanted& wanted : solver_.take_since(mark)) {
        const auto is_same = [&](const Type* other) { return same_type(other, wanted.predicate); };
        if (!suits_context(instance, wanted.predicate)) continue;
        if (std::none_of(instance.context.begin(), instance.context.end(), is_same))
            instance.context.push_back(wanted.predicate);
    }
    return instance.context.size() > size_before;
}

}  // namespace mc::compiler::types
