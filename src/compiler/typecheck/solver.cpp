#include "compiler/typecheck/solver.hpp"

#include <algorithm>

#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/instance_lookup.hpp"

namespace mc::compiler::types {

Types superclasses_of(Arena& arena, const Type* predicate) {
    const Class* type_class = class_of(predicate);
    if (type_class == nullptr || type_class->superclasses.empty()) return {};
    const Substitution arguments(type_class->constructor->parameters, spine_of(predicate).arguments);
    return arguments.apply(arena, type_class->superclasses);
}

Solver::Solver(Environment& environment, const Known& known, Reporter& reporter)
    : environment_(environment),
      arena_(environment.arena()),
      known_(known),
      reporter_(reporter),
      unifier_(arena_),
      scope_(arena_.make<Scope>()) {}

void Solver::enter(Scope& scope) {
    scope_ = &scope;
    unifier_.enter(scope);
}

Scope& Solver::open_scope() {
    auto* child = arena_.make<Scope>(scope_, scope_->level + 1);
    child->refining = scope_->refining;
    child->own_instance = scope_->own_instance;
    child->previous_sibling = std::exchange(scope_->last_child, child);
    scope_ = child;
    return *child;
}

void Solver::require_equal(const Type* expected, const Type* actual, const Origin& origin) {
    const std::optional<Conflict> conflict = unifier_.unify(expected, actual);
    if (!conflict) return;
    const auto put_off = [&](const Type* left, const Type* right) {
        wanted_.push_back(
            {make_application(arena_, environment_.equality(), Types{left, right}), nullptr, scope_, origin});
    };
    if (scope_->refining != nullptr) return put_off(expected, actual);
    if (conflict->kind != Conflict::Kind::Stuck) return reporter_.mismatch(expected, actual, *conflict, origin);
    for (const auto& [left, right] : unifier_.stuck()) put_off(left, right);
}

Evidence* Solver::require(const Type* predicate, const Origin& origin) {
    auto* evidence = arena_.make<Evidence>(predicate);
    wanted_.push_back({predicate, evidence, scope_, origin});
    return evidence;
}

std::vector<Wanted> Solver::take_since(std::size_t mark) {
    const auto first = wanted_.begin() + static_cast<std::ptrdiff_t>(mark);
    std::vector<Wanted> taken(first, wanted_.end());
    wanted_.erase(first, wanted_.end());
    return taken;
}

void Solver::simplify(std::size_t mark) {
    const ScopeGuard guard(*this);
    do {
        unifier_.start_round();
        for (const Wanted& wanted : take_since(mark)) attempt(wanted);
        improve(mark);
    } while (wanted_.size() > mark && unifier_.has_progressed());
}

void Solver::attempt(const Wanted& wanted) {
    enter(*wanted.scope);
    const bool is_solved = wanted.evidence == nullptr ? solve_equality(wanted) : solve_predicate(wanted);
    if (!is_solved) wanted_.push_back(wanted);
}

bool Solver::solve_equality(const Wanted& wanted) {
    const Types sides = spine_of(wanted.predicate).arguments;
    if (!is_kind_request(wanted)) {
        if (try_equal(sides[0], sides[1])) return true;
        for (const auto& [left, right] : std::vector(unifier_.stuck())) {
            improve_family(left, right);
            improve_family(right, left);
        }
        return false;
    }
    if (head_of(sides[0])->kind == Type::Kind::Unknown) return false;
    if (const Type* kind = kind_of(sides[0])) try_equal(sides[1], kind);
    return true;
}

bool Solver::solve_predicate(const Wanted& wanted) {
    const auto [head, arguments] = spine_of(wanted.predicate);
    if (head == environment_.equality()) {
        wanted.evidence->kind = Evidence::Kind::Equality;
        require_equal(arguments[0], arguments[1], wanted.origin);
        return true;
    }
    if (const auto* forall = head->as<Forall>()) {
        solve_quantified(wanted, *forall);
        return true;
    }
    if (head == known_.implicit) return solve_implicit(wanted, arguments);
    if (head == known_.has_call_stack) {
        solve_call_stack(wanted);
        return true;
    }
    if (wanted.origin.cause == Origin::Cause::Literal && wanted.evidence->goal == nullptr && head != known_.is_string) {
        const Type* type = resolve(arguments.front());
        if (known_.is_primitive_number(type, head == known_.fractional)) {
            wanted.evidence->kind = Evidence::Kind::Primitive;
            wanted.evidence->constructor = type->as<TypeConstructor>();
            return true;
        }
    }
    if (solve_from_givens(wanted) || solve_from_quantified(wanted) || solve_built_in(wanted, head, arguments))
        return true;
    const Class* type_class = class_of(head);
    return type_class != nullptr && solve_from_instances(wanted, *type_class, arguments);
}

bool Solver::solve_built_in(const Wanted& wanted, const Type* head, const Types& arguments) {
    Evidence& evidence = *wanted.evidence;
    if (head == known_.typeable) return solve_typeable(wanted, arguments.front());
    if (head == known_.coercible) return solve_coercible(wanted, arguments[0], arguments[1]);
    if (head == known_.has_field) return solve_has_field(wanted, arguments);
    if (head == known_.known_natural || head == known_.known_symbol) {
        const auto* literal = resolve(arguments.front())->as<TypeConstructor>();
        if (literal == nullptr || !(head == known_.known_symbol ? ast::is_symbol : ast::is_natural)(literal->name))
            return false;
        evidence.kind = Evidence::Kind::Literal;
        evidence.constructor = literal;
        return true;
    }
    const auto* tuple = head->as<TypeConstructor>();
    if (tuple == nullptr || tuple->sort != TypeConstructor::Sort::Tuple) return false;
    if (arguments.empty()) {
        evidence.kind = Evidence::Kind::Equality;
    } else {
        evidence.become(solve_subgoal(wanted, as_both(arguments)));
    }
    return true;
}

// Either way the goal needs no more work. One that comes back to itself has a dictionary that refers to itself.
bool Solver::is_endless(const Wanted& wanted) {
    Evidence& evidence = *wanted.evidence;
    for (Evidence* goal = evidence.goal; goal != nullptr; goal = goal->goal) {
        if (!same_type(goal->predicate, evidence.predicate)) continue;
        goal->is_recursive = true;
        evidence.become(goal);
        return true;
    }
    if (evidence.depth >= kDeepestGoal) reporter_.endless_search(wanted, kDeepestGoal);
    return evidence.depth >= kDeepestGoal;
}

bool Solver::solve_from_instances(const Wanted& wanted, const Class& type_class, const Types& arguments) {
    InstanceChoice choice = choose_instance(type_class, arguments);
    if (choice.instance == nullptr) return false;
    if (!choice.rivals.empty() && choice.instance != wanted.scope->own_instance) return false;
    if (waits_for_given(wanted, type_class, arguments)) return false;
    if (is_endless(wanted)) return true;

    Evidence& evidence = *wanted.evidence;
    evidence.kind = Evidence::Kind::Instance;
    evidence.instance = choice.instance;
    bind_remaining_variables(*choice.instance, choice.bindings, wanted.scope->level);
    require_kinds(choice.instance->variables, choice.bindings, wanted.origin);
    for (const Type* predicate : choice.instance->context) {
        evidence.arguments.push_back(solve_subgoal(wanted, choice.bindings.apply(arena_, predicate)));
    }
    return true;
}

void Solver::bind_remaining_variables(const Instance& instance, Substitution& bindings, Level level) {
    for (const TypeVariable* variable : instance.variables) {
        if (bindings.find(variable) == nullptr) bindings.bind(variable, unifier_.make_unknown(level));
    }
}

Evidence* Solver::solve_subgoal(const Wanted& wanted, const Type* predicate) {
    auto* evidence = arena_.make<Evidence>(predicate);
    evidence->goal = wanted.evidence;
    evidence->depth = wanted.evidence->depth + 1;
    if (!reporter_.has_given_up()) attempt({predicate, evidence, wanted.scope, wanted.origin});
    return evidence;
}

void Solver::finish(const DefaultingRules& rules) {
    const ScopeGuard guard(*this);
    simplify(0);
    unifier_.touch_everything();
    simplify(0);
    waits_for_givens_ = false;
    do {
        simplify(0);
    } while (apply_defaults(rules));
    default_kinds();

    std::vector<Wanted> ambiguous;
    for (const Wanted& wanted : take_since(0)) {
        enter(*wanted.scope);
        if (wanted.evidence != nullptr && wanted.origin.deferral != nullptr)
            wanted.evidence->kind = Evidence::Kind::Deferred;
        if (is_kind_request(wanted) || reporter_.custom_error(wanted.predicate, wanted.origin)) continue;
        if (wanted.evidence == nullptr) {
            const Types sides = spine_of(wanted.predicate).arguments;
            if (const auto conflict = unifier_.unify(sides[0], sides[1])) {
                reporter_.mismatch(sides[0], sides[1], *conflict, wanted.origin);
            }
        } else if (Reporter::is_ambiguous(wanted)) {
            ambiguous.push_back(wanted);
        } else {
            reporter_.unsolved(wanted);
        }
    }
    reporter_.ambiguities(ambiguous);
}

}  // namespace mc::compiler::types
