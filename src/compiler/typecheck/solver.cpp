#include "compiler/typecheck/solver.hpp"

#include <algorithm>

#include "compiler/typecheck/instance_lookup.hpp"

namespace mc::compiler::types {
namespace {

template <class Test>
Evidence* find_given(const Scope* scope, const Test& test) {
    for (; scope != nullptr; scope = scope->parent) {
        for (Evidence* given : scope->givens) {
            if (test(given->predicate)) return given;
        }
    }
    return nullptr;
}

// A goal that comes back to itself is solved by a dictionary that refers to itself.
bool solve_from_own_goals(Evidence& evidence) {
    for (Evidence* goal = evidence.goal; goal != nullptr; goal = goal->goal) {
        if (same_type(goal->predicate, evidence.predicate)) {
            goal->is_recursive = true;
            evidence.become(goal);
            return true;
        }
    }
    return false;
}

}  // namespace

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
    scope_ = child;
    return *child;
}

void Solver::assume(Scope& scope, const typed::Variable* dictionary) {
    auto* evidence = arena_.make<Evidence>(dictionary->type, Evidence::Kind::Parameter);
    evidence->parameter = dictionary;
    evidence->scope = &scope;
    scope.parameters.push_back(evidence);
    add_given(scope, evidence);
}

void Solver::assume_equal(Scope& scope, const Type* left, const Type* right) {
    scope.equalities.emplace_back(left, right);
    scope.refining = &scope;
}

void Solver::add_given(Scope& scope, Evidence* given) {
    if (head_of(given->predicate) == environment_.equality()) {
        const Types sides = spine_of(given->predicate).arguments;
        return assume_equal(scope, sides[0], sides[1]);
    }
    for (const Evidence* earlier : scope.givens) {
        if (same_type(earlier->predicate, given->predicate)) return;
    }
    scope.givens.push_back(given);
    const Types superclasses = superclasses_of(arena_, given->predicate);
    for (std::uint32_t index = 0; index < superclasses.size(); ++index) {
        auto* superclass = arena_.make<Evidence>(superclasses[index], Evidence::Kind::Superclass);
        superclass->index = index;
        superclass->constructor = head_constructor(given->predicate);
        superclass->arguments = {given};
        add_given(scope, superclass);
    }
}

void Solver::require_equal(const Type* expected, const Type* actual, const Origin& origin) {
    const std::optional<Conflict> conflict = unifier_.unify(expected, actual);
    if (!conflict) return;
    if (scope_->refining == nullptr) return reporter_.mismatch(expected, actual, *conflict, origin);
    const Type* predicate = make_application(arena_, environment_.equality(), Types{expected, actual});
    wanted_.push_back({predicate, nullptr, scope_, origin});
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
    return try_equal(sides[0], sides[1]);
}

bool Solver::solve_predicate(const Wanted& wanted) {
    const auto [head, arguments] = spine_of(wanted.predicate);
    if (head == environment_.equality()) {
        wanted.evidence->kind = Evidence::Kind::Equality;
        require_equal(arguments[0], arguments[1], wanted.origin);
        return true;
    }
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
    if (solve_from_givens(wanted)) return true;
    if (head == known_.typeable) return solve_typeable(wanted, arguments.front());
    if (head == known_.coercible) return solve_coercible(wanted, arguments[0], arguments[1]);
    const Class* type_class = class_of(head);
    return type_class != nullptr && solve_from_instances(wanted, *type_class, arguments);
}

bool Solver::solve_from_givens(const Wanted& wanted) {
    Evidence* given = find_given(wanted.scope, [&](const Type* other) { return same_type(other, wanted.predicate); });
    if (given != nullptr) wanted.evidence->become(given);
    return given != nullptr;
}

bool Solver::solve_from_instances(const Wanted& wanted, const Class& type_class, const Types& arguments) {
    InstanceChoice choice = choose_instance(type_class, arguments);
    if (choice.instance == nullptr) return false;
    if (!choice.rivals.empty() && choice.instance != wanted.scope->own_instance) return false;
    // The instance's context might not hold where a given, which more knowledge of the types would select, does.
    const auto may_apply = [&](const Type* given) {
        return class_of(given) == &type_class && could_unify(spine_of(given).arguments, arguments, false);
    };
    if (waits_for_givens_ && find_given(wanted.scope, may_apply) != nullptr) return false;

    Evidence& evidence = *wanted.evidence;
    if (solve_from_own_goals(evidence)) return true;
    if (evidence.depth == kDeepestGoal) {
        reporter_.endless_search(wanted, kDeepestGoal);
        return true;
    }
    evidence.kind = Evidence::Kind::Instance;
    evidence.instance = choice.instance;
    bind_remaining_variables(*choice.instance, choice.bindings, wanted.scope->level);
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

bool Solver::solve_typeable(const Wanted& wanted, const Type* type) {
    type = resolve(type);
    Evidence& evidence = *wanted.evidence;
    if (const auto* application = type->as<Application>()) {
        for (const Type* part : {application->function, application->argument}) {
            evidence.arguments.push_back(solve_subgoal(wanted, make_application(arena_, known_.typeable, part)));
        }
    } else if (const auto* constructor = type->as<TypeConstructor>()) {
        evidence.constructor = constructor;
    } else {
        return false;
    }
    evidence.kind = Evidence::Kind::TypeRep;
    return true;
}

// Never waits, so no binding is inferred to need a call stack.
void Solver::solve_call_stack(const Wanted& wanted) {
    Evidence& evidence = *wanted.evidence;
    evidence.kind = Evidence::Kind::CallStack;
    const auto is_call_stack = [&](const Type* given) { return resolve(given) == known_.has_call_stack; };
    if (Evidence* given = find_given(wanted.scope, is_call_stack)) evidence.arguments = {given};
    const bool reads_stack =
        wanted.origin.subject == known_.has_call_stack->type_class->methods.front().name.text.view();
    if (wanted.origin.cause == Origin::Cause::Use && !reads_stack) {
        evidence.function = wanted.origin.subject;
        evidence.span = wanted.origin.span;
    }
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

    std::vector<Wanted> ambiguous;
    for (const Wanted& wanted : take_since(0)) {
        enter(*wanted.scope);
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
