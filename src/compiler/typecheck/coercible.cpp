// Solves `Coercible a b`: the two types are the same once newtypes are unwrapped. Its dictionary carries nothing.
#include "compiler/typecheck/solver.hpp"

namespace mc::compiler::types {
namespace {

// What a fully applied newtype wraps; null for any other type.
const Type* representation_of(Arena& arena, const Spine& spine) {
    const auto* constructor = spine.head->as<TypeConstructor>();
    if (constructor == nullptr || constructor->sort != TypeConstructor::Sort::Newtype) return nullptr;
    if (spine.arguments.size() != constructor->parameters.size()) return nullptr;
    const DataConstructor& wrapper = *constructor->constructors.front();
    Substitution bindings;
    if (!match_type(wrapper.result, make_application(arena, constructor, spine.arguments), bindings)) return nullptr;
    return bindings.apply(arena, wrapper.fields.front().type);
}

bool is_own_goal(const Evidence& evidence) {
    for (const Evidence* goal = evidence.goal; goal != nullptr; goal = goal->goal) {
        if (same_type(goal->predicate, evidence.predicate)) return true;
    }
    return false;
}

}  // namespace

bool Solver::solve_coercible(const Wanted& wanted, const Type* from, const Type* to) {
    const auto need = [&](const Type* left, const Type* right) {
        solve_subgoal(wanted, make_application(arena_, known_.coercible, Types{left, right}));
    };
    if (!same_type(from, to) && !is_own_goal(*wanted.evidence)) {
        const Spine source = spine_of(from);
        const Spine target = spine_of(to);
        if (wanted.evidence->depth == kDeepestGoal) {
            reporter_.endless_search(wanted, kDeepestGoal);
        } else if (const Type* unwrapped_source = representation_of(arena_, source)) {
            need(unwrapped_source, to);
        } else if (const Type* unwrapped_target = representation_of(arena_, target)) {
            need(from, unwrapped_target);
        } else if (source.head == target.head && source.head->as<TypeConstructor>() != nullptr &&
                   source.arguments.size() == target.arguments.size()) {
            for (std::size_t index = 0; index < source.arguments.size(); ++index) {
                need(source.arguments[index], target.arguments[index]);
            }
        } else {
            return false;
        }
    }
    wanted.evidence->kind = Evidence::Kind::Equality;
    return true;
}

}  // namespace mc::compiler::types
