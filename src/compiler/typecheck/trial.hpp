// Unification on the side, which leaves the types as they are.
#pragma once

#include "compiler/typecheck/type.hpp"

namespace mc::compiler::types {

// A stuck family may turn out to be any type.
class Trial {
public:
    enum class Flexible : std::uint8_t {
        Unknowns,
        Variables,   // And unknowns.
        Everything,  // Those, and a type may be infinite, as a family can make it.
    };

    explicit Trial(Flexible flexible) : flexible_(flexible) {}

    bool unify(const Type* left, const Type* right);
    bool unify(const Types& left, const Types& right);
    // Whether the choices made so far make the two the same, with no family being reduced.
    bool agree(const Type* left, const Type* right) const;

private:
    bool is_flexible(const Type* type) const;
    const Type* chosen(const Type* type) const;
    const Type* chosen_unreduced(const Type* type) const;
    bool occurs(const Type* flexible, const Type* type) const;

    Flexible flexible_;
    std::vector<std::pair<const Type*, const Type*>> choices_;
};

// Whether some choice of unknowns, and of rigid variables too if `variables_are_flexible`, would make the lists equal.
inline bool could_unify(const Types& left, const Types& right, bool variables_are_flexible) {
    return Trial(variables_are_flexible ? Trial::Flexible::Variables : Trial::Flexible::Unknowns).unify(left, right);
}

}  // namespace mc::compiler::types
