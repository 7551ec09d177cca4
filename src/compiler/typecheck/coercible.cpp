// Solves `Coercible a b`: the two types are the same once newtypes are unwrapped. Its dictionary carries nothing.
#include <algorithm>

#include "compiler/typecheck/roles.hpp"
#include "compiler/typecheck/solver.hpp"

namespace mc::compiler::types {
namespace {

// A newtype may wrap itself.
constexpr int kMostUnwrappings = 50;

// What a newtype wraps; null for any other type. It may lack those last arguments that its field merely ends with.
const Type* representation_of(Arena& arena, const Type* type) {
    const Spine spine = spine_of(type);
    const TypeConstructor* declared = data_declaration_of(spine);
    if (declared == nullptr || declared->sort != TypeConstructor::Sort::Newtype || declared->constructors.empty())
        return nullptr;
    const DataConstructor& wrapper = *declared->constructors.front();
    const Type* pattern = wrapper.result;
    const Type* field = wrapper.fields.front().type;
    for (std::size_t count = spine_of(pattern).arguments.size(); count > spine.arguments.size(); --count) {
        const auto* outer = resolve(pattern)->as<Application>();
        const auto* inner = resolve(field)->as<Application>();
        const auto* last = resolve(outer->argument)->as<TypeVariable>();
        if (inner == nullptr || resolve(inner->argument) != last || mentions(inner->function, last)) return nullptr;
        pattern = outer->function;
        field = inner->function;
    }
    Substitution bindings;
    return match_type(pattern, type, bindings) ? bindings.apply(arena, field) : nullptr;
}

const Type* unwrapped(Arena& arena, const Type* type) {
    for (int count = 0; count < kMostUnwrappings; ++count) {
        const Type* inner = representation_of(arena, type);
        if (inner == nullptr) break;
        type = inner;
    }
    return type;
}

bool has_type(const Types& types, const Type* type) {
    return std::ranges::any_of(types, [&](const Type* other) { return same_type(other, type); });
}

// The type, and all that the givens make it coercible to, either way and in any number of steps.
Types coercible_by_givens(Arena& arena, const Type* type, const Scope* scope, const TypeConstructor* coercible) {
    std::vector<Types> pairs;
    for (; scope != nullptr; scope = scope->parent) {
        for (const Evidence* given : scope->givens) {
            const auto [head, sides] = spine_of(given->predicate);
            if (head == coercible) pairs.push_back({unwrapped(arena, sides[0]), unwrapped(arena, sides[1])});
        }
    }
    Types found = {type};
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Types& pair : pairs) {
            for (std::size_t side = 0; side < 2; ++side) {
                if (same_type(pair[side], found[next]) && !has_type(found, pair[1 - side]))
                    found.push_back(pair[1 - side]);
            }
        }
    }
    return found;
}

const Type* most_informative(const Types& types) {
    const auto found = std::ranges::find_if(types, [](const Type* type) { return head_constructor(type) != nullptr; });
    return found != types.end() ? *found : types.front();
}

bool is_own_goal(const Evidence& evidence) {
    for (const Evidence* goal = evidence.goal; goal != nullptr; goal = goal->goal) {
        if (same_type(goal->predicate, evidence.predicate)) return true;
    }
    return false;
}

}  // namespace

bool Solver::solve_coercible(const Wanted& wanted, const Type* from, const Type* to) {
    if (wanted.evidence->depth >= kDeepestGoal) {
        reporter_.endless_search(wanted, kDeepestGoal);
    } else if (same_type(from, to) || is_own_goal(*wanted.evidence)) {
        // Nothing is left to show.
    } else if (const Type* source = representation_of(arena_, from)) {
        need_coercible(wanted, source, to);
    } else if (const Type* target = representation_of(arena_, to)) {
        need_coercible(wanted, from, target);
    } else {
        const Types sources = coercible_by_givens(arena_, from, wanted.scope, known_.coercible);
        if (!has_type(sources, to) &&
            !coerce_parts(wanted, most_informative(sources),
                          most_informative(coercible_by_givens(arena_, to, wanted.scope, known_.coercible))))
            return false;
    }
    wanted.evidence->kind = Evidence::Kind::Equality;
    return true;
}

void Solver::need_coercible(const Wanted& wanted, const Type* from, const Type* to) {
    solve_subgoal(wanted, make_application(arena_, known_.coercible, Types{from, to}));
}

// Neither is a newtype.
bool Solver::coerce_parts(const Wanted& wanted, const Type* from, const Type* to) {
    const Spine source = spine_of(from);
    const Spine target = spine_of(to);
    const auto* left = source.head->as<Forall>();
    const auto* right = target.head->as<Forall>();
    if (left != nullptr && right != nullptr && left->variables.size() == right->variables.size() &&
        left->context.size() == right->context.size()) {
        Types rigid;
        for (const TypeVariable* variable : left->variables)
            rigid.push_back(make_variable(arena_, variable->name, scope_->level + 1, variable->span));
        need_coercible(wanted, Substitution(left->variables, rigid).apply(arena_, left->body),
                       Substitution(right->variables, rigid).apply(arena_, right->body));
        return true;
    }
    const auto* constructor = source.head->as<TypeConstructor>();
    if (constructor != nullptr && constructor == target.head && source.arguments.size() == target.arguments.size()) {
        // An instance of a data family may yet turn out to be a newtype.
        if (constructor->sort == TypeConstructor::Sort::DataFamily && waits_for_givens_) return false;
        for (std::size_t index = 0; index < source.arguments.size(); ++index) {
            const Role role = role_of(*constructor, index);
            if (role == Role::Nominal) require_equal(source.arguments[index], target.arguments[index], wanted.origin);
            if (role == Role::Representational)
                need_coercible(wanted, source.arguments[index], target.arguments[index]);
        }
        return true;
    }
    // Nothing is known of the role of a variable's parameter, so the arguments must be equal.
    const auto* first = resolve(from)->as<Application>();
    const auto* second = resolve(to)->as<Application>();
    if (first == nullptr || second == nullptr || (constructor != nullptr && head_constructor(to) != nullptr))
        return false;
    if (!same_type(first->argument, second->argument) &&
        (waits_for_givens_ || !try_equal(first->argument, second->argument)))
        return false;
    need_coercible(wanted, first->function, second->function);
    return true;
}

}  // namespace mc::compiler::types
