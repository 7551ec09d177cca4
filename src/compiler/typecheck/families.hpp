// Type and data families: their equations and instances, and how an application of one is reduced.
//
// Note [Reducing families]
// `resolve` reduces a type family wherever an equation or a given equality applies, so the rest of the checker meets
// only stuck applications. Each application remembers its outcome. A reduct that was found with no given equality in
// force holds for good; any other holds until the givens change. Being stuck holds until anything is learnt at all.
#pragma once

#include "compiler/typecheck/type.hpp"

namespace mc::compiler::types {

class Environment;

// `family arguments = result`.
struct Equation {
    const TypeConstructor* family = nullptr;
    TypeVariables variables;
    Types arguments;
    const Type* result = nullptr;
    Span span;
};

struct Family {
    Environment* environment = nullptr;
    bool is_closed = false;
    std::vector<const Equation*> equations = {};         // Those of a closed family are in order.
    std::vector<std::uint32_t> determined = {};          // The parameters that the result determines.
    std::vector<const TypeConstructor*> instances = {};  // Of a data family.

    // If it is associated with a class: for each parameter, its position among the class's plus one, or else zero.
    std::vector<std::uint32_t> class_positions = {};
    const Equation* default_equation = nullptr;

    // The given equalities that are in force. See Note [Refinement].
    std::vector<std::pair<const FamilyApplication*, const Type*>> assumptions = {};
};

// Undecidable equations can go on for ever.
inline constexpr std::uint32_t kDeepestReduction = 5'000;

// One step; null if it is stuck.
const Type* reduce(const FamilyApplication& application);

// To be called whenever an unknown is solved or an equation is added, and whenever the given equalities change.
void note_progress();
void note_assumptions(bool are_any);

inline void set_solution(const Unknown& unknown, const Type* solution) {
    unknown.solution = solution;
    note_progress();
}

// Whether the two give the same result wherever both apply.
bool are_compatible(const Equation& first, const Equation& second);

// What has the constructors of a type, which may lack its last arguments: its head, or an instance of the data family
// at its head. Null if there is none.
const TypeConstructor* data_declaration_of(const Spine& type);

}  // namespace mc::compiler::types
