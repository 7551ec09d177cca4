#include "compiler/typecheck/trial.hpp"

#include <algorithm>

#include "compiler/typecheck/type_kinds.hpp"

namespace mc::compiler::types {

bool Trial::unify(const Types& left, const Types& right) {
    return std::ranges::equal(left, right, [&](const Type* first, const Type* second) { return unify(first, second); });
}

bool Trial::unify(const Type* left, const Type* right) {
    left = chosen(left);
    right = chosen(right);
    if (left == right) return true;
    if (is_flexible(right)) std::swap(left, right);
    if (is_flexible(left)) {
        if (kinds_differ(left, right)) return false;
        if (occurs(left, right)) return flexible_ == Flexible::Everything;
        choices_.emplace_back(left, right);
        return true;
    }
    if (left->kind == Type::Kind::Family || right->kind == Type::Kind::Family) return true;
    const auto* first = left->as<Application>();
    const auto* second = right->as<Application>();
    return first != nullptr && second != nullptr && unify(first->function, second->function) &&
           unify(first->argument, second->argument);
}

bool Trial::agree(const Type* left, const Type* right) const {
    left = chosen_unreduced(left);
    right = chosen_unreduced(right);
    if (left == right || left->kind != right->kind) return left == right;
    if (const auto* family = left->as<FamilyApplication>()) {
        const auto* other = right->as<FamilyApplication>();
        return family->constructor == other->constructor &&
               std::ranges::equal(family->arguments, other->arguments,
                                  [&](const Type* first, const Type* second) { return agree(first, second); });
    }
    const auto* first = left->as<Application>();
    const auto* second = right->as<Application>();
    return first != nullptr && agree(first->function, second->function) && agree(first->argument, second->argument);
}

bool Trial::is_flexible(const Type* type) const {
    const auto* variable = type->as<TypeVariable>();
    if (variable == nullptr) return type->kind == Type::Kind::Unknown;
    return flexible_ == Flexible::Everything || (flexible_ == Flexible::Variables && !variable->is_abstract);
}

const Type* Trial::chosen(const Type* type) const {
    type = resolve(type);
    for (const auto& [flexible, choice] : choices_) {
        if (flexible == type) return chosen(choice);
    }
    return type;
}

const Type* Trial::chosen_unreduced(const Type* type) const {
    while (const auto* alias = type->as<Alias>()) type = alias->expansion;
    return type->kind == Type::Kind::Family ? type : chosen(type);
}

bool Trial::occurs(const Type* flexible, const Type* type) const {
    type = chosen(type);
    if (const auto* family = type->as<FamilyApplication>()) {
        return flexible_ == Flexible::Everything &&
               std::ranges::any_of(family->arguments, [&](const Type* argument) { return occurs(flexible, argument); });
    }
    const auto* application = type->as<Application>();
    if (application == nullptr || type->is_ground) return type == flexible;
    return occurs(flexible, application->function) || occurs(flexible, application->argument);
}

}  // namespace mc::compiler::types
