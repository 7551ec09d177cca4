// Makes two types equal by solving unknowns.
//
// Note [Levels]
// Each scope is one level deeper than its parent, and unknowns and rigid variables have the level of the scope that
// made them. Solving an unknown lowers every unknown in the solution to its level. So an unknown that is still deeper
// than a `let` belongs to that `let` alone and may be generalised, and a rigid variable deeper than the unknown that it
// would solve is escaping its scope.
//
// Note [Refinement]
// While the unifier is in a scope with given equalities, as under a GADT's pattern, the rigid variables concerned point
// at what they equal, and `resolve` sees through them. Leaving the scope undoes that. An unknown from outside such a
// scope is untouchable there: under `a ~ Int`, both `a` and `Int` would solve it, and only the outside can choose.
// An equality on a stuck family is kept among that family's assumptions for as long, and reduces it.
#pragma once

#include <limits>

#include "compiler/typecheck/constraint.hpp"
#include "compiler/typecheck/trial.hpp"

namespace mc::compiler::types {

// The innermost parts that could not be made equal.
struct Conflict {
    enum class Kind : std::uint8_t {
        Different,
        Untouchable,  // May yet be solved from outside.
        Stuck,        // A family may yet be reduced.
        Infinite,     // The unknown `left` occurs in `right`.
        Escape,       // The rigid variable `right` would leave its scope.
        Polymorphic,  // The unknown `left` would stand for `right`, which has a forall in it.
    };

    Kind kind;
    const Type* left;
    const Type* right;
};

class Unifier {
public:
    explicit Unifier(Arena& arena) : arena_(arena) {}
    Unifier(const Unifier&) = delete;
    Unifier& operator=(const Unifier&) = delete;
    ~Unifier() { undo_refinements(); }

    const Unknown* make_unknown(Level level, bool is_hole = false);

    // Puts the equalities given in `scope` into force, in place of any others.
    void enter(const Scope& scope);
    // Likewise, if the scope has gained equalities since it was entered.
    void reenter(const Scope& scope);

    // Solves what it can even if there is a conflict.
    std::optional<Conflict> unify(const Type* expected, const Type* actual);

    // The parts that the last `unify` could not decide because of a stuck family.
    const std::vector<std::pair<const Type*, const Type*>>& stuck() const { return stuck_; }

    // The last resort once a module is checked. Any solution is sound; it just might not be the most general one.
    void touch_everything() { respects_untouchables_ = false; }

    // Under ImpredicativeTypes, any unknown may stand for a type with foralls in it.
    void make_impredicative() { is_impredicative_ = true; }
    bool is_impredicative() const { return is_impredicative_; }

    // Whether an unknown that existed at `start_round` has since been solved.
    void start_round();
    bool has_progressed() const { return oldest_solved_ < first_of_round_; }

private:
    bool unify_parts(const Type* left, const Type* right);
    bool unify_foralls(const Forall& left, const Forall& right);
    bool is_touchable(const Unknown& unknown) const;
    bool prefers_to_solve(const Unknown& first, const Unknown& second) const;
    bool solve(const Unknown& unknown, const Type* type);
    bool admit(const Unknown& unknown, const Type* part, std::uint32_t visit);
    const Type* without_refinements(const Type* type);
    bool fail(Conflict::Kind kind, const Type* left, const Type* right);

    bool put_off(const Type* left, const Type* right);

    void apply_equalities(const Scope* refining);
    void refine_family(const Type* left, const Type* right);
    void refine(const Type* left, const Type* right);
    void undo_refinements();

    Arena& arena_;
    std::optional<Conflict> conflict_;
    std::vector<std::pair<const Type*, const Type*>> stuck_;
    bool needs_resolving_ = false;  // The solution being admitted must not be kept as it is written.
    bool failed_in_family_ = false;
    bool respects_untouchables_ = true;
    bool is_impredicative_ = false;

    const Scope* refining_ = nullptr;
    TypeVariables refined_;
    std::vector<Family*> assumed_;
    std::vector<std::pair<const Type*, const Type*>>
        family_equalities_;                // Given, and waiting for the variables' turn to end.
    std::vector<const Unknown*> awaited_;  // Unknowns that kept a given equality from being used.

    std::uint32_t unknown_count_ = 0;
    std::uint32_t first_of_round_ = 0;
    std::uint32_t oldest_solved_ = std::numeric_limits<std::uint32_t>::max();
};

}  // namespace mc::compiler::types
