// Holds the constraints that the checker generates, and solves them. See Note [Implications].
//
// Equalities are solved as they arise unless a given equality or a stuck family is in the way; class constraints wait
// for `simplify`.
#pragma once

#include <span>

#include "compiler/typecheck/known.hpp"
#include "compiler/typecheck/reporter.hpp"
#include "compiler/typecheck/unifier.hpp"

namespace mc::compiler::types {

// What an ambiguous type may be taken to be.
struct DefaultingRules {
    Types candidates;
    bool overloads_strings = false;
    bool is_extended = false;
};

// `forall variables. context =>`, found for a group of bindings.
struct Generalisation {
    TypeVariables variables;
    Types context;
};

// Undecidable instances can ask for ever larger constraints.
inline constexpr std::uint32_t kDeepestGoal = 200;

class Solver {
public:
    Solver(Environment& environment, const Known& known, Reporter& reporter);

    Scope& scope() const { return *scope_; }
    void enter(Scope& scope);
    // Enters a new child of the current scope.
    Scope& open_scope();
    // Gives the scope a dictionary parameter. Any equality in it holds only after `enter_with_givens`.
    void assume(Scope& scope, const typed::Variable* dictionary);
    static void assume_equal(Scope& scope, const Type* left, const Type* right);
    void enter_with_givens(Scope& scope);

    void make_impredicative() { unifier_.make_impredicative(); }
    bool is_impredicative() const { return unifier_.is_impredicative(); }

    const Type* unknown() { return unifier_.make_unknown(scope_->level); }
    const Type* hole() { return unifier_.make_unknown(scope_->level, true); }

    void require_equal(const Type* expected, const Type* actual, const Origin& origin);
    Evidence* require(const Type* predicate, const Origin& origin);
    // Asks that the kind variables in these variables' kinds be found from the types chosen for them.
    void require_kinds(const TypeVariables& variables, const Substitution& choices, const Origin& origin);
    // Makes them equal if it can, and otherwise says nothing.
    bool try_equal(const Type* expected, const Type* actual) { return !unifier_.unify(expected, actual); }

    // The constraints that arise from now on are those "since" the mark.
    std::size_t mark() const { return wanted_.size(); }
    // Solves what can be solved, and keeps the rest.
    void simplify(std::size_t mark);
    std::vector<Wanted> take_since(std::size_t mark);

    // For bindings of these types, checked in children of the current scope. Turns the unknowns that are theirs alone
    // into variables. The caller assumes the context in those scopes, which solves the constraints that it came from.
    // Under the monomorphism restriction no constrained unknown is generalised.
    Generalisation generalise(const Types& types, std::size_t mark, bool is_restricted);
    // Instead, hands all their unknowns to the current scope.
    void keep_monomorphic(const Types& types) const;

    // Applies defaults and reports what is still unsolved.
    void finish(const DefaultingRules& rules);

private:
    // solver.cpp
    void attempt(const Wanted& wanted);
    bool solve_equality(const Wanted& wanted);
    bool solve_predicate(const Wanted& wanted);
    bool solve_built_in(const Wanted& wanted, const Type* head, const Types& arguments);
    bool solve_from_instances(const Wanted& wanted, const Class& type_class, const Types& arguments);
    bool is_endless(const Wanted& wanted);
    Evidence* solve_subgoal(const Wanted& wanted, const Type* predicate);

    void bind_remaining_variables(const Instance& instance, Substitution& bindings, Level level);

    // givens.cpp
    void add_given(Scope& scope, Evidence* given);
    void add_consequences(Scope& scope, Evidence* given);
    Evidence* superclass_evidence(Evidence* given, const Types& superclasses, std::uint32_t index);
    const Type* as_both(const Types& constraints);
    bool is_usable(const Evidence& given, const Wanted& wanted) const;
    bool solve_from_givens(const Wanted& wanted);
    bool waits_for_given(const Wanted& wanted, const Class& type_class, const Types& arguments) const;

    // quantified.cpp
    void solve_quantified(const Wanted& wanted, const Forall& forall);
    bool solve_from_quantified(const Wanted& wanted);
    bool solve_from_rule(const Wanted& wanted, Evidence* rule);

    // built_in_classes.cpp
    bool solve_typeable(const Wanted& wanted, const Type* type);
    void solve_call_stack(const Wanted& wanted);
    bool solve_implicit(const Wanted& wanted, const Types& arguments);
    bool solve_has_field(const Wanted& wanted, const Types& arguments);
    const Type* kind_of(const Type* type);

    // coercible.cpp
    bool solve_coercible(const Wanted& wanted, const Type* from, const Type* to);
    void need_coercible(const Wanted& wanted, const Type* from, const Type* to);
    bool coerce_parts(const Wanted& wanted, const Type* from, const Type* to);

    // dependencies.cpp
    void improve(std::size_t mark);
    void improve_from_declarations(const Wanted& wanted, const Class& type_class, const Types& arguments);
    void improve_family(const Type* left, const Type* right);
    void improve_pair(const Dependency& dependency, const Types& first, const Types& second);
    void keep_determined_monomorphic(std::size_t mark);

    // generalise.cpp
    bool is_quantifiable(const Wanted& wanted) const;
    bool is_kind_request(const Wanted& wanted) const {
        return wanted.evidence == nullptr && head_of(wanted.predicate) == known_.has_kind;
    }
    Types choose_context(std::vector<const Unknown*>& unknowns, std::size_t mark, Types context);
    Types implicit_parameters(std::size_t mark);

    // defaulting.cpp
    bool apply_defaults(const DefaultingRules& rules);
    void default_kinds();

    Environment& environment_;
    Arena& arena_;
    const Known& known_;
    Reporter& reporter_;
    Unifier unifier_;
    Scope* scope_;
    std::vector<Wanted> wanted_;
    bool waits_for_givens_ = true;
    Types kind_unknowns_;  // Chosen for kind variables.
};

// The class of a predicate; null if it is an equality or its head is not a known class.
inline const Class* class_of(const Type* predicate) {
    const TypeConstructor* constructor = head_constructor(predicate);
    return constructor != nullptr ? constructor->type_class : nullptr;
}

// The direct superclasses of a class constraint, at its arguments.
Types superclasses_of(Arena& arena, const Type* predicate);

// The predicates that are not superclasses of the others.
Types without_implied(Arena& arena, const Types& context);

// Returns to the scope that was current when it was made.
class ScopeGuard {
public:
    explicit ScopeGuard(Solver& solver) : solver_(solver), outer_(solver.scope()) {}
    ScopeGuard(const ScopeGuard&) = delete;
    ScopeGuard& operator=(const ScopeGuard&) = delete;
    ~ScopeGuard() { solver_.enter(outer_); }

private:
    Solver& solver_;
    Scope& outer_;
};

}  // namespace mc::compiler::types
