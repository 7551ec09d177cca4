#include "compiler/typecheck/unifier.hpp"

#include <algorithm>

namespace mc::compiler::types {
namespace {

// Unification on the side, which leaves the types as they are.
class Trial {
public:
    explicit Trial(bool variables_are_flexible) : variables_are_flexible_(variables_are_flexible) {}

    bool unify(const Type* left, const Type* right) {
        left = chosen(left);
        right = chosen(right);
        if (left == right) return true;
        if (is_flexible(right)) std::swap(left, right);
        if (is_flexible(left)) {
            if (occurs(left, right)) return false;
            choices_.emplace_back(left, right);
            return true;
        }
        const auto* first = left->as<Application>();
        const auto* second = right->as<Application>();
        return first != nullptr && second != nullptr && unify(first->function, second->function) &&
               unify(first->argument, second->argument);
    }

private:
    bool is_flexible(const Type* type) const {
        return type->kind == Type::Kind::Unknown || (variables_are_flexible_ && type->kind == Type::Kind::Variable);
    }

    const Type* chosen(const Type* type) const {
        type = resolve(type);
        for (const auto& [flexible, choice] : choices_) {
            if (flexible == type) return chosen(choice);
        }
        return type;
    }

    bool occurs(const Type* flexible, const Type* type) const {
        type = chosen(type);
        const auto* application = type->as<Application>();
        if (application == nullptr || type->is_ground) return type == flexible;
        return occurs(flexible, application->function) || occurs(flexible, application->argument);
    }

    bool variables_are_flexible_;
    std::vector<std::pair<const Type*, const Type*>> choices_;
};

}  // namespace

bool could_unify(const Types& left, const Types& right, bool variables_are_flexible) {
    Trial trial(variables_are_flexible);
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [&](const Type* first, const Type* second) { return trial.unify(first, second); });
}

const Unknown* Unifier::make_unknown(Level level, bool is_hole) {
    return arena_.make<Unknown>(Type{Type::Kind::Unknown}, unknown_count_++, level, is_hole);
}

void Unifier::start_round() {
    first_of_round_ = unknown_count_;
    oldest_solved_ = std::numeric_limits<std::uint32_t>::max();
}

std::optional<Conflict> Unifier::unify(const Type* expected, const Type* actual) {
    conflict_.reset();
    unify_parts(expected, actual);
    return conflict_;
}

// False stops the walk. An untouchable unknown does not, since the other parts may still be solved.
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
    met_refined_escape_ = false;
    if (!admit(unknown, type, next_visit())) {
        if (conflict_->kind != Conflict::Kind::Escape) conflict_->right = type;
        return false;
    }
    unknown.solution = met_refined_escape_ ? without_refinements(type) : follow_solutions(type);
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
        met_refined_escape_ = met_refined_escape_ || escapes;
        return admit(unknown, variable->refinement, visit);
    }
    if (const auto* forall = part->as<Forall>()) {
        if (!unknown.is_hole) return fail(Conflict::Kind::Polymorphic, &unknown, part);
        for (const TypeVariable* bound : forall->variables) bound->visit = visit;
        const auto admits = [&](const Type* inner) { return admit(unknown, inner, visit); };
        return admits(forall->body) && std::all_of(forall->context.begin(), forall->context.end(), admits);
    }
    return admit(unknown, part->as<Alias>()->expansion, visit);
}

const Type* Unifier::without_refinements(const Type* type) {
    type = resolve(type);
    const auto* application = type->as<Application>();
    if (application == nullptr || type->is_ground) return type;
    return make_application(arena_, without_refinements(application->function),
                            without_refinements(application->argument));
}

bool Unifier::fail(Conflict::Kind kind, const Type* left, const Type* right) {
    conflict_ = {kind, left, right};
    return false;
}

void Unifier::enter(const Scope& scope) {
    const auto is_solved = [](const Unknown* unknown) { return unknown->solution != nullptr; };
    if (scope.refining == refining_ && std::none_of(awaited_.begin(), awaited_.end(), is_solved)) return;
    undo_refinements();
    refining_ = scope.refining;
    apply_equalities(refining_);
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
    if (variable != nullptr) {
        if (mentions(right, variable)) return;
        variable->refinement = right;
        refined_.push_back(variable);
    } else if (left->kind == Type::Kind::Application && right->kind == Type::Kind::Application) {
        refine(left->as<Application>()->function, right->as<Application>()->function);
        refine(left->as<Application>()->argument, right->as<Application>()->argument);
    }
}

void Unifier::undo_refinements() {
    for (const TypeVariable* variable : refined_) variable->refinement = nullptr;
    refined_.clear();
    awaited_.clear();
}

}  // namespace mc::compiler::types
