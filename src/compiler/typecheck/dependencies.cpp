// Functional dependencies, injective families and equalities among superclasses: what they let the solver conclude
// about unknowns.
//
// A conclusion that fails is not reported here. The constraint stays unsolved, and is reported as that.
#include <algorithm>
#include <unordered_map>

#include "compiler/typecheck/solver.hpp"
#include "compiler/typecheck/type_literals.hpp"

namespace mc::compiler::types {
namespace {

const Class* class_with_dependencies(const Wanted& wanted) {
    const Class* type_class = class_of(wanted.predicate);
    return type_class != nullptr && !type_class->dependencies.empty() ? type_class : nullptr;
}

// Under UndecidableSuperClasses there may be no end of them.
constexpr int kDeepestSuperclass = 8;

// Whether it is an equality or has dependencies.
bool is_informative(const Type* predicate) {
    const TypeConstructor* head = head_constructor(predicate);
    if (head == nullptr) return false;
    return head->sort == TypeConstructor::Sort::Equality ||
           (head->type_class != nullptr && !head->type_class->dependencies.empty());
}

// Asked of the declarations alone, so that a plain class costs no substitution.
bool has_informative_superclass(const Type* predicate, int depth) {
    const Class* type_class = class_of(predicate);
    if (type_class == nullptr || depth == kDeepestSuperclass) return false;
    return std::ranges::any_of(type_class->superclasses, [&](const Type* superclass) {
        return is_informative(superclass) || has_informative_superclass(superclass, depth + 1);
    });
}

// Among the predicate and its superclasses.
void add_informative(Arena& arena, const Type* predicate, Types& found, int depth = 0) {
    if (is_informative(predicate)) found.push_back(predicate);
    if (!has_informative_superclass(predicate, depth)) return;
    for (const Type* superclass : superclasses_of(arena, predicate))
        add_informative(arena, superclass, found, depth + 1);
}

Types at_positions(const std::vector<std::uint32_t>& positions, const Types& arguments) {
    Types chosen;
    for (const std::uint32_t position : positions) chosen.push_back(arguments[position]);
    return chosen;
}

std::size_t hash_determining(const Dependency& dependency, const Types& arguments) {
    std::size_t hash = std::hash<const Dependency*>()(&dependency);
    for (const std::uint32_t position : dependency.determining) hash = hash * 31 + hash_type(arguments[position]);
    return hash;
}

}  // namespace

void Solver::improve(std::size_t mark) {
    std::unordered_map<std::size_t, std::pair<const Dependency*, Types>> first_seen;
    const auto improve_from = [&](const Wanted& wanted, const Type* predicate) {
        enter(*wanted.scope);
        const Types arguments = spine_of(predicate).arguments;
        const Class* type_class = class_of(predicate);
        if (type_class == nullptr) {
            try_equal(arguments[0], arguments[1]);
            return;
        }
        improve_from_declarations(wanted, *type_class, arguments);
        for (const Dependency& dependency : type_class->dependencies) {
            const std::size_t key = hash_determining(dependency, arguments);
            const auto& first = first_seen.try_emplace(key, &dependency, arguments).first->second;
            if (first.first == &dependency) improve_pair(dependency, first.second, arguments);
        }
    };
    for (const Wanted& wanted : std::span(wanted_).subspan(mark)) {
        if (class_of(wanted.predicate) == nullptr) continue;
        Types informative;
        add_informative(arena_, wanted.predicate, informative);
        for (const Type* predicate : informative) improve_from(wanted, predicate);
    }
}

void Solver::improve_from_declarations(const Wanted& wanted, const Class& type_class, const Types& arguments) {
    for (const Dependency& dependency : type_class.dependencies) {
        for (const Scope* scope = wanted.scope; scope != nullptr; scope = scope->parent) {
            for (const Evidence* given : scope->givens) {
                if (class_of(given->predicate) != &type_class) continue;
                improve_pair(dependency, spine_of(given->predicate).arguments, arguments);
            }
        }
        for (const auto& [head, instances] : type_class.instances) {
            for (const Instance* instance : instances) {
                Substitution bindings;
                const auto matches = [&](std::uint32_t position) {
                    return match_type(instance->arguments[position], arguments[position], bindings);
                };
                if (!std::all_of(dependency.determining.begin(), dependency.determining.end(), matches)) continue;
                bind_remaining_variables(*instance, bindings, wanted.scope->level);
                improve_pair(dependency, bindings.apply(arena_, instance->arguments), arguments);
            }
        }
    }
}

void Solver::improve_pair(const Dependency& dependency, const Types& first, const Types& second) {
    const auto agree = [&](std::uint32_t position) { return same_type(first[position], second[position]); };
    if (!std::all_of(dependency.determining.begin(), dependency.determining.end(), agree)) return;
    for (const std::uint32_t position : dependency.determined) try_equal(first[position], second[position]);
}

// From `left ~ right`, where the left may be a stuck family.
void Solver::improve_family(const Type* left, const Type* right) {
    // `a ~ T (F a)` has no solution as it stands, but says that `a` is some `T b`.
    if (resolve(left)->kind == Type::Kind::Unknown && resolve(right)->kind == Type::Kind::Application)
        try_equal(left, make_application(arena_, unknown(), unknown()));
    const auto* application = resolve(left)->as<FamilyApplication>();
    if (application == nullptr) return;
    for (const auto& [first, second] : invert_built_in(*application, right, environment_)) try_equal(first, second);
    const Family& family = *application->constructor->family;
    if (family.determined.empty()) return;
    const auto determine = [&](const Types& arguments) {
        for (const std::uint32_t position : family.determined)
            try_equal(application->arguments[position], arguments[position]);
    };
    const auto* other = resolve(right)->as<FamilyApplication>();
    if (other != nullptr && other->constructor == application->constructor) return determine(other->arguments);
    for (const auto& [given, result] : family.assumptions) {
        if (same_type(result, right)) return determine(given->arguments);
    }
    const Equation* only = nullptr;
    for (const Equation* equation : family.equations) {
        if (!could_unify({equation->result}, {right}, true) ||
            !could_unify(equation->arguments, application->arguments, true))
            continue;
        if (only != nullptr) return;
        only = equation;
    }
    if (only == nullptr || other != nullptr) return;
    Substitution unknowns;
    for (const TypeVariable* variable : only->variables) unknowns.bind(variable, unknown());
    determine(unknowns.apply(arena_, only->arguments));
}

// What the enclosing scope's types determine is not the binding's to generalise.
void Solver::keep_determined_monomorphic(std::size_t mark) {
    const auto has_own_unknown = [&](const Types& types) {
        const std::vector<const Unknown*> unknowns = free_parts(types).unknowns;
        return std::any_of(unknowns.begin(), unknowns.end(),
                           [&](const Unknown* unknown) { return unknown->level > scope_->level; });
    };
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (const Wanted& wanted : std::span(wanted_).subspan(mark)) {
            const Class* type_class = class_with_dependencies(wanted);
            if (type_class == nullptr) continue;
            const Types arguments = spine_of(wanted.predicate).arguments;
            for (const Dependency& dependency : type_class->dependencies) {
                const Types determined = at_positions(dependency.determined, arguments);
                if (has_own_unknown(at_positions(dependency.determining, arguments))) continue;
                has_changed = has_changed || has_own_unknown(determined);
                keep_monomorphic(determined);
            }
        }
    }
}

}  // namespace mc::compiler::types
