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

// `Generic1` maps over each type that has more than the variable itself as its last argument.
void add_composition_needs(Arena& arena, const TypeConstructor* functor, const Type* type, const TypeVariable* variable,
                           Types& needs) {
    const auto* application = resolve(type)->as<Application>();
    if (application == nullptr || resolve(application->argument) == variable ||
        !mentions(application->argument, variable))
        return;
    needs.push_back(make_application(arena, functor, application->function));
    add_composition_needs(arena, functor, application->argument, variable, needs);
}

void add_field_needs(Arena& arena, const Known& known, const Instance& instance, Types& needs) {
    const TypeConstructor* type_class = instance.type_class->constructor;
    if (type_class == known.generic) return;
    const Spine spine = spine_of(instance.arguments.back());
    const Types& given = spine.arguments;
    for (const DataConstructor* constructor : data_declaration_of(spine)->constructors) {
        const Types parameters = spine_of(constructor->result).arguments;
        Substitution bindings;
        for (std::size_t index = 0; index < given.size(); ++index)
            match_type(parameters[index], given[index], bindings);
        for (const Field& field : constructor->fields) {
            const Type* type = bindings.apply(arena, field.type);
            if (parameters.size() == given.size()) {
                needs.push_back(make_application(arena, type_class, type));
            } else if (const auto* element = resolve(parameters.back())->as<TypeVariable>()) {
                type_class == known.generic_container
                    ? add_composition_needs(arena, known.functor, type, element, needs)
                    : add_container_needs(arena, type_class, type, element, needs);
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

// Whether it is made of the instance's variables alone, none of them twice: `a`, or `f a`.
bool is_of_distinct_variables(const Instance& instance, const Type* type, Types& seen) {
    type = resolve(type);
    if (const auto* application = type->as<Application>())
        return is_of_distinct_variables(instance, application->function, seen) &&
               is_of_distinct_variables(instance, application->argument, seen);
    if (std::ranges::count(instance.variables, type) == 0 || std::ranges::count(seen, type) > 0) return false;
    seen.push_back(type);
    return true;
}

// There are finitely many of these, so the contexts stop growing.
bool suits_context(const Instance& instance, const Type* predicate) {
    bool has_variable = false;
    for (const Type* argument : spine_of(predicate).arguments) {
        argument = resolve(argument);
        Types seen;
        const bool is_own = is_of_distinct_variables(instance, argument, seen);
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
        add_field_needs(arena_, known_, *declared.instance, needs);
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
        if (wanted.evidence == nullptr || !suits_context(instance, wanted.predicate)) continue;
        if (std::none_of(instance.context.begin(), instance.context.end(), is_same))
            instance.context.push_back(wanted.predicate);
    }
    return instance.context.size() > size_before;
}

}  // namespace mc::compiler::types
