// Quantified constraints. The dictionary of `forall a. C a => D (f a)` is a function from that of `C a`.
#include "compiler/typecheck/solver.hpp"

namespace mc::compiler::types {
namespace {

// As far as the superclasses of a quantified constraint are searched.
constexpr std::size_t kMostImpliedConstraints = 100;

}  // namespace

void Solver::solve_quantified(const Wanted& wanted, const Forall& forall) {
    Scope& inner = open_scope();
    Substitution rigid;
    for (const TypeVariable* variable : forall.variables)
        rigid.bind(variable, make_variable(arena_, variable->name, inner.level, variable->span));
    for (const Type* predicate : forall.context) {
        assume(inner,
               arena_.make<typed::Variable>(Name::fresh(Symbol("dictionary")), rigid.apply(arena_, predicate), true));
    }
    enter_with_givens(inner);
    Evidence& evidence = *wanted.evidence;
    evidence.become(
        solve_subgoal({wanted.predicate, &evidence, &inner, wanted.origin}, rigid.apply(arena_, forall.body)));
    if (!forall.context.empty()) evidence.kind = Evidence::Kind::Abstraction;
    evidence.scope = &inner;
    enter(*wanted.scope);
}

bool Solver::solve_from_quantified(const Wanted& wanted) {
    for (const Scope* scope = wanted.scope; scope != nullptr; scope = scope->parent) {
        for (Evidence* rule : scope->quantified) {
            if (solve_from_rule(wanted, rule)) return true;
        }
    }
    return false;
}

// Like an instance, for the rule's conclusion and each superclass of that.
bool Solver::solve_from_rule(const Wanted& wanted, Evidence* rule) {
    const Forall& forall = *resolve(rule->predicate)->as<Forall>();
    auto* conclusion = arena_.make<Evidence>(forall.body, Evidence::Kind::Application);
    std::vector<Evidence*> implied = {conclusion};
    for (std::size_t next = 0; next < std::min(implied.size(), kMostImpliedConstraints); ++next) {
        Substitution bindings;
        for (const TypeVariable* outer : free_parts(&forall).variables) bindings.bind(outer, outer);
        if (!match_type(implied[next]->predicate, wanted.predicate, bindings)) {
            const Types superclasses = superclasses_of(arena_, implied[next]->predicate);
            for (std::uint32_t index = 0; index < superclasses.size(); ++index)
                implied.push_back(superclass_evidence(implied[next], superclasses, index));
            continue;
        }
        if (is_endless(wanted)) return true;
        for (const TypeVariable* variable : forall.variables) {
            if (bindings.find(variable) == nullptr) bindings.bind(variable, unknown());
        }
        conclusion->become(rule);
        for (const Type* predicate : forall.context)
            conclusion->arguments.push_back(solve_subgoal(wanted, bindings.apply(arena_, predicate)));
        if (!forall.context.empty()) conclusion->kind = Evidence::Kind::Application;
        implied[next]->is_recursive = wanted.evidence->is_recursive;
        wanted.evidence->become(implied[next]);
        return true;
    }
    return false;
}

}  // namespace mc::compiler::types
