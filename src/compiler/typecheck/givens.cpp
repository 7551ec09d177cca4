// The constraints that a scope is given, with all that follows from them, and their use.
#include <algorithm>

#include "compiler/typecheck/solver.hpp"

namespace mc::compiler::types {
namespace {

// How often one class may be among its own superclasses, under UndecidableSuperClasses, before we look no further.
constexpr int kMostSuperclassRounds = 3;

template <class Test>
Evidence* find_given(const Scope* scope, const Test& test) {
    for (; scope != nullptr; scope = scope->parent) {
        for (Evidence* given : scope->givens) {
            if (test(*given)) return given;
        }
    }
    return nullptr;
}

std::size_t size_of_type(const Type* type) {
    const auto* application = resolve(type)->as<Application>();
    return application != nullptr ? size_of_type(application->function) + size_of_type(application->argument) : 1;
}

// An inferred binding learns of its equalities only after the scopes inside it were made.
void hand_down_equalities(const Scope& scope) {
    for (Scope* child = scope.last_child; child != nullptr; child = child->previous_sibling) {
        if (!child->equalities.empty()) continue;
        child->refining = scope.refining;
        hand_down_equalities(*child);
    }
}

using Equalities = std::vector<std::pair<const Type*, const Type*>>;

// Puts a new variable in place of each family application that mentions `variable`, and says so in `definitions`.
const Type* name_families(Arena& arena, const Type* type, const TypeVariable* variable, Equalities& definitions) {
    if (!mentions(type, variable)) return type;
    type = resolve(type);
    if (const auto* application = type->as<Application>()) {
        const Type* function = name_families(arena, application->function, variable, definitions);
        return make_application(arena, function, name_families(arena, application->argument, variable, definitions));
    }
    const auto* family = type->as<FamilyApplication>();
    if (family == nullptr) return type;
    for (const auto& [earlier, name] : definitions) {
        if (same_type(earlier, family)) return name;
    }
    const Type* name = make_variable(arena, Name::fresh(variable->name.text), variable->level, variable->span);
    return definitions.emplace_back(family, name).second;
}

// A variable cannot be refined to a type that mentions it, so `a ~ [F a]` becomes `a ~ [b]` and then `F a ~ b`.
Equalities without_cycle(Arena& arena, const Type* left, const Type* right) {
    for (const auto& [one, other] : {std::pair(left, right), std::pair(right, left)}) {
        const auto* variable = resolve(one)->as<TypeVariable>();
        if (variable == nullptr || resolve(other)->kind != Type::Kind::Application) continue;
        Equalities equalities;
        const Type* shape = name_families(arena, other, variable, equalities);
        equalities.emplace(equalities.begin(), variable, shape);
        if (equalities.size() > 1 && !mentions(shape, variable)) return equalities;
    }
    return {{left, right}};
}

}  // namespace

void Solver::assume(Scope& scope, const typed::Variable* dictionary) {
    auto* evidence = arena_.make<Evidence>(dictionary->type, Evidence::Kind::Parameter);
    evidence->parameter = dictionary;
    evidence->scope = &scope;
    scope.parameters.push_back(evidence);
    add_given(scope, evidence);
}

void Solver::assume_equal(Scope& scope, const Type* left, const Type* right) {
    scope.equalities.emplace_back(left, right);
    scope.refining = &scope;
    hand_down_equalities(scope);
}

// Under `xs ~ '[a]`, a given `All c xs` turns out to hold `c a`.
void Solver::enter_with_givens(Scope& scope) {
    enter(scope);
    if (scope.refining != &scope) return;
    const std::size_t equality_count = scope.equalities.size();
    for (const Scope* outer = &scope; outer != nullptr; outer = outer->parent) {
        for (Evidence* given : std::vector(outer->opaque)) {
            if (head_constructor(given->predicate) != nullptr) add_consequences(scope, given);
        }
    }
    if (scope.equalities.size() > equality_count) unifier_.reenter(scope);
}

void Solver::add_given(Scope& scope, Evidence* given) {
    const Type* head = head_of(given->predicate);
    if (head->kind == Type::Kind::Forall) return scope.quantified.push_back(given);
    for (const Evidence* earlier : scope.givens) {
        if (same_type(earlier->predicate, given->predicate)) return;
    }
    if (head != environment_.equality()) scope.givens.push_back(given);
    head->kind == Type::Kind::Constructor ? add_consequences(scope, given) : scope.opaque.push_back(given);
}

void Solver::add_consequences(Scope& scope, Evidence* given) {
    const TypeConstructor* head = head_constructor(given->predicate);
    if (head == environment_.equality()) {
        const Types sides = spine_of(given->predicate).arguments;
        for (const auto& [left, right] : without_cycle(arena_, sides[0], sides[1])) assume_equal(scope, left, right);
        return;
    }
    if (head->sort == TypeConstructor::Sort::Tuple && !head->parameters.empty()) {
        auto* both = arena_.make<Evidence>(as_both(spine_of(given->predicate).arguments));
        both->become(given);
        return add_given(scope, both);
    }
    int rounds = 0;
    for (const Evidence* below = given; below->kind == Evidence::Kind::Superclass; below = below->arguments.front()) {
        if (below->constructor == head && ++rounds == kMostSuperclassRounds) return;
    }
    const Types superclasses = superclasses_of(arena_, given->predicate);
    for (std::uint32_t index = 0; index < superclasses.size(); ++index)
        add_given(scope, superclass_evidence(given, superclasses, index));
}

Evidence* Solver::superclass_evidence(Evidence* given, const Types& superclasses, std::uint32_t index) {
    auto* superclass = arena_.make<Evidence>(superclasses[index], Evidence::Kind::Superclass);
    superclass->index = index;
    superclass->constructor = head_constructor(given->predicate);
    superclass->arguments = {given};
    return superclass;
}

// A tuple of constraints that a variable or a family stands for has one dictionary, of a class with two superclasses.
const Type* Solver::as_both(const Types& constraints) {
    const auto rest = std::span(constraints).subspan(1);
    const Type* second =
        rest.size() == 1 ? rest.front() : make_application(arena_, environment_.tuple(rest.size()), rest);
    return make_application(arena_, known_.both, Types{constraints.front(), second});
}

// An instance that takes its superclass out of a constraint no smaller than that could be taking it out of itself, by
// way of another instance. So it does that only if nothing else will do.
bool Solver::is_usable(const Evidence& given, const Wanted& wanted) const {
    if (given.kind != Evidence::Kind::Superclass || wanted.origin.cause != Origin::Cause::Superclass ||
        wanted.evidence->goal != nullptr || !waits_for_givens_)
        return true;
    const Evidence* source = &given;
    while (source->kind == Evidence::Kind::Superclass) source = source->arguments.front();
    return size_of_type(source->predicate) < size_of_type(wanted.predicate);
}

bool Solver::solve_from_givens(const Wanted& wanted) {
    Evidence* given = find_given(wanted.scope, [&](const Evidence& other) {
        return same_type(other.predicate, wanted.predicate) && is_usable(other, wanted);
    });
    if (given != nullptr) wanted.evidence->become(given);
    return given != nullptr;
}

// An instance's context might not hold where a given, which more knowledge of the types would select, does.
bool Solver::waits_for_given(const Wanted& wanted, const Class& type_class, const Types& arguments) const {
    const auto may_apply = [&](const Evidence& given) {
        return class_of(given.predicate) == &type_class &&
               could_unify(spine_of(given.predicate).arguments, arguments, false) && is_usable(given, wanted) &&
               !(free_parts(given.predicate).unknowns.empty() && free_parts(arguments).unknowns.empty());
    };
    return waits_for_givens_ && find_given(wanted.scope, may_apply) != nullptr;
}

}  // namespace mc::compiler::types
