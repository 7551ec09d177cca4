#include "compiler/typecheck/unifier.hpp"

#include <algorithm>
#include "compiler/typecheck/families.hpp"

namespace mc::compiler::types {

const Unknown* Unifier::make_unknown(Level level, bool is_hole) {
    return arena_.make<Unknown>(Type{Type::Kind::Unknown}, unknown_count_++, level, is_hole);
}

void Unifier::start_round() {
    first_of_round_ = unknown_count_;
    oldest_solved_ = std::numeric_limits<std::uint32_t>::max();
}

std::optional<Conflict> Unifier::unify(const Type* expected, const Type* actual) {
    conflict_.reset();
    stuck_.clear();
    unify_parts(expected, actual);
    return conflict_;
}

// False stops the walk. An untouchable unknown or a stuck family does not, since the other parts may still be solved.
bool Unifier::unify_parts(const Type* left, const Type* right) {
    const Type* first = resolve(left);
    const Type* second = resolve(right);
    if (first == second) return true;
    const auto* left_unknown = first->as<Unknown>();
    const auto* right_unknown = second->as<Unknown>();
    if (left_unknown != nullptr && (right_unknown == nullptr || prefers_to_solve(*left_unknown, *right_unknown))) {
        return solve(*left_unknown, right);
    }
    if (right_unknown != nullptr) return solve(*right_unknown, left);
    if (first->kind == Type::Kind::Family || second->kind == Type::Kind::Family)
        return same_type(first, second) || put_off(first, second);
    if (first->kind == second->kind) {
        if (const auto* application = first->as<Application>()) {
            const auto* other = second->as<Application>();
            if (unify_parts(application->function, other->function)) {
                return unify_parts(application->argument, other->argument);
            }
            // `Maybe a` against `[b]` is clearer than `Maybe` against `[]`.
            const bool heads_differ = conflict_->kind == Conflict::Kind::Different &&
                                      conflict_->left == resolve(application->function) &&
                                      conflict_->right == resolve(other->function);
            return heads_differ && fail(Conflict::Kind::Different, first, second);
        }
        if (const auto* forall = first->as<Forall>()) return unify_foralls(*forall, *second->as<Forall>());
    }
    return fail(Conflict::Kind::Different, first, second);
}

bool Unifier::unify_foralls(const Forall& left, const Forall& right) {
    if (left.variables.size() != right.variables.size() || left.context.size() != right.context.size()) {
        return fail(Conflict::Kind::Different, &left, &right);
    }
    Types rigid;
    for (const TypeVariable* variable : left.variables) {
        rigid.push_back(make_variable(arena_, variable->name, std::numeric_limits<Level>::max(), variable->span));
    }
    const Substitution in_left(left.variables, rigid);
    const Substitution in_right(right.variables, rigid);
    const auto unify_opened = [&](const Type* first, const Type* second) {
        return unify_parts(in_left.apply(arena_, first), in_right.apply(arena_, second));
    };
    return unify_opened(left.body, right.body) &&
           std::equal(left.context.begin(), left.context.end(), right.context.begin(), unify_opened);
}

bool Unifier::is_touchable(const Unknown& unknown) const {
    return refining_ == nullptr || !respects_untouchables_ || unknown.level >= refining_->level;
}

bool Unifier::prefers_to_solve(const Unknown& first, const Unknown& second) const {
    if (is_touchable(first) != is_touchable(second)) return is_touchable(first);
    if (first.is_hole != second.is_hole) return first.is_hole;
    return first.level != second.level ? first.level > second.level : first.number > second.number;
}

bool Unifier::solve(const Unknown& unknown, const Type* type) {
    if (!is_touchable(unknown)) {
        conflict_ = {Conflict::Kind::Untouchable, &unknown, type};
        return true;
    }
    needs_resolving_ = failed_in_family_ = false;
    if (!admit(unknown, type, next_visit())) {
        if (failed_in_family_) return put_off(&unknown, type);
        if (conflict_->kind != Conflict::Kind::Escape) conflict_->right = type;
        return false;
    }
    set_solution(unknown, needs_resolving_ ? without_refinements(type) : follow_solutions(type));
    oldest_solved_ = std::min(oldest_solved_, unknown.number);
    return true;
}

// Checks that `part` may be in the solution of `unknown`, and lowers its unknowns. See Note [Levels].
bool Unifier::admit(const Unknown& unknown, const Type* part, std::uint32_t visit) {
    part = follow_solutions(part);
    if (part->is_ground || part->visit == visit) return true;
    part->visit = visit;
    if (const auto* application = part->as<Application>()) {
        return admit(unknown, application->function, visit) && admit(unknown, application->argument, visit);
    }
    if (const auto* other = part->as<Unknown>()) {
        if (other == &unknown) return fail(Conflict::Kind::Infinite, &unknown, part);
        other->level = std::min(other->level, unknown.level);
        other->is_hole = other->is_hole && unknown.is_hole;
        return true;
    }
    if (const auto* variable = part->as<TypeVariable>()) {
        const bool escapes = variable->level > unknown.level;
        if (variable->refinement == nullptr) return !escapes || fail(Conflict::Kind::Escape, &unknown, variable);
        needs_resolving_ = needs_resolving_ || escapes;
        return admit(unknown, variable->refinement, visit);
    }
    if (const auto* forall = part->as<Forall>()) {
        if (!unknown.is_hole && !is_impredicative_) return fail(Conflict::Kind::Polymorphic, &unknown, part);
        for (const TypeVariable* bound : forall->variables) bound->visit = visit;
        const auto admits = [&](const Type* inner) { return admit(unknown, inner, visit); };
        return admits(forall->body) && std::all_of(forall->context.begin(), forall->context.end(), admits);
    }
    if (const auto* family = part->as<FamilyApplication>()) {
        if (const Type* reduct = reduce(*family)) {
            needs_resolving_ = true;
            return admit(unknown, reduct, visit);
        }
        failed_in_family_ = !std::ranges::all_of(family->arguments,
                                                 [&](const Type* argument) { return admit(unknown, argument, visit); });
        return !failed_in_family_;
    }
    return admit(unknown, part->as<Alias>()->expansion, visit);
}

const Type* Unifier::without_refinements(const Type* type) {
    type = resolve(type);
    if (const auto* family = type->as<FamilyApplication>()) {
        Types arguments = family->arguments;
        for (const Type*& argument : arguments) argument = without_refinements(argument);
        return make_family_application(arena_, family->constructor, std::move(arguments), family->depth);
    }
    const auto* application = type->as<Application>();
    if (application == nullptr || type->is_ground) return type;
    return make_application(arena_, without_refinements(application->function),
                            without_refinements(application->argument));
}

bool Unifier::fail(Conflict::Kind kind, const Type* left, const Type* right) {
    conflict_ = {kind, left, right};
    return false;
}

bool Unifier::put_off(const Type* left, const Type* right) {
    conflict_ = {Conflict::Kind::Stuck, left, right};
    stuck_.emplace_back(left, right);
    return true;
}

void Unifier::enter(const Scope& scope) {
    const auto is_solved = [](const Unknown* unknown) { return unknown->solution != nullptr; };
    if (scope.refining == refining_ && std::none_of(awaited_.begin(), awaited_.end(), is_solved)) return;
    reenter(scope);
}

// Variables go first, since they may let a family reduce. So may one assumption another, and hence the second round.
void Unifier::reenter(const Scope& scope) {
    undo_refinements();
    refining_ = scope.refining;
    apply_equalities(refining_);
    for (int round = 0; round < 2; ++round) {
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
        for (std::size_t index = 0; index < family_equalities_.size(); ++index) {
            const auto [left, right] = family_equalities_[index];
            refine_family(left, right);
        }
    }
}

void Unifier::refine_family(const Type* left, const Type* right) {
    left = resolve(left);
    right = resolve(right);
    if (same_type(left, right)) return;
    if (left->kind != Type::Kind::Family && right->kind != Type::Kind::Family) return refine(left, right);
    for (const auto& [from, to] : {std::pair(left, right), std::pair(right, left)}) {
        const auto* application = from->as<FamilyApplication>();
        if (application == nullptr ||
            find_family(to, [&](const FamilyApplication& part) { return same_type(&part, application); }) != nullptr)
            continue;
        assumed_.emplace_back(application->constructor->family)->assumptions.emplace_back(application, to);
        return note_assumptions(true);
    }
}

void Unifier::apply_equalities(const Scope* refining) {
    if (refining == nullptr) return;
    apply_equalities(refining->parent->refining);
    for (const auto& [left, right] : refining->equalities) refine(left, right);
}

// Parts that cannot be equal are passed over: the scope is then unreachable, which is no error.
void Unifier::refine(const Type* left, const Type* right) {
    left = resolve(left);
    right = resolve(right);
    if (left == right) return;
    for (const Type* side : {left, right}) {
        if (const auto* unknown = side->as<Unknown>()) return awaited_.push_back(unknown);
    }
    const auto* variable = left->as<TypeVariable>();
    if (const auto* other = right->as<TypeVariable>();
        other != nullptr && (variable == nullptr || other->level > variable->level)) {
        variable = other;
        right = left;
    }
    if (variable != nullptr && !mentions(right, variable)) {
        variable->refinement = right;
        refined_.push_back(variable);
        note_assumptions(true);
    } else if (left->kind == Type::Kind::Family || right->kind == Type::Kind::Family) {
        family_equalities_.emplace_back(variable != nullptr ? variable : left, right);
    } else if (variable == nullptr && left->kind == Type::Kind::Application && right->kind == Type::Kind::Application) {
        refine(left->as<Application>()->function, right->as<Application>()->function);
        refine(left->as<Application>()->argument, right->as<Application>()->argument);
    }
}

void Unifier::undo_refinements() {
    for (const TypeVariable* variable : refined_) variable->refinement = nullptr;
    for (Family* family : assumed_) family->assumptions.clear();
    note_assumptions(false);
    assumed_.clear();
    family_equalities_.clear();
    refined_.clear();
    awaited_.clear();
}

}  // namespace mc::compiler::types
