// Decides what an inferred binding is polymorphic in, and which constraints become its context.
#include <algorithm>
#include <unordered_set>

#include "compiler/typecheck/instance_lookup.hpp"
#include "compiler/typecheck/solver.hpp"

namespace mc::compiler::types {
namespace {

Name inferred_variable_name(std::size_t index) {
    constexpr std::size_t kLetters = 26;
    std::string text(1, static_cast<char>('a' + index % kLetters));
    if (index >= kLetters) text += std::to_string(index / kLetters);
    return {Symbol(), Symbol(text), 0};
}

std::vector<const Unknown*> unknowns_deeper_than(Level level, std::span<const Type* const> types) {
    std::vector<const Unknown*> unknowns = free_parts(types).unknowns;
    std::erase_if(unknowns, [&](const Unknown* unknown) { return unknown->level <= level; });
    return unknowns;
}

// A set of predicates, under which no unknown is solved while the set lasts.
class PredicateSet {
public:
    bool insert(const Type* predicate) { return set_.insert(predicate).second; }
    bool contains(const Type* predicate) const { return set_.contains(predicate); }

private:
    std::unordered_set<const Type*, decltype(&hash_type), decltype(&same_type)> set_{0, hash_type, same_type};
};

}  // namespace

void Solver::keep_monomorphic(const Types& types) const {
    for (const Unknown* unknown : unknowns_deeper_than(scope_->level, types)) unknown->level = scope_->level;
}

Generalisation Solver::generalise(const Types& types, std::size_t mark, bool is_restricted) {
    simplify(mark);
    for (const Wanted& wanted : std::span(wanted_).subspan(mark)) {
        if (!is_kind_request(wanted) && (is_restricted || !is_quantifiable(wanted)))
            keep_monomorphic({wanted.predicate});
    }
    keep_determined_monomorphic(mark);

    Types implicit = is_restricted ? Types() : implicit_parameters(mark);
    Types roots = types;
    roots.insert(roots.end(), implicit.begin(), implicit.end());
    std::vector<const Unknown*> unknowns = unknowns_deeper_than(scope_->level, roots);
    Generalisation result;
    result.context = without_implied(arena_, choose_context(unknowns, mark, std::move(implicit)));
    for (const Unknown* unknown : unknowns) {
        const Name name = inferred_variable_name(result.variables.size());
        set_solution(*unknown, result.variables.emplace_back(make_variable(arena_, name, scope_->level + 1)));
    }
    return result;
}

bool Solver::is_quantifiable(const Wanted& wanted) const {
    if (wanted.scope->refining != scope_->refining) return false;
    for (const TypeVariable* variable : free_parts(wanted.predicate).variables) {
        if (variable->level > scope_->level) return false;
    }
    // A context such as `Num [a]` would only move the error away from its cause.
    const Class* type_class = class_of(wanted.predicate);
    const Types arguments = spine_of(wanted.predicate).arguments;
    if (wanted.evidence == nullptr)
        return std::ranges::any_of(arguments,
                                   [](const Type* side) { return resolve(side)->kind == Type::Kind::Family; });
    if (type_class == nullptr || arguments.size() != 1 || head_constructor(arguments.front()) == nullptr) return true;
    return !possible_instances(*type_class, arguments).empty();
}

// One for each name. A binding takes these even if their types are known.
Types Solver::implicit_parameters(std::size_t mark) {
    Types found;
    for (const Wanted& wanted : std::span(wanted_).subspan(mark)) {
        if (head_of(wanted.predicate) != known_.implicit || !is_quantifiable(wanted)) continue;
        const auto has_same_name = [&](const Type* other) {
            return same_type(spine_of(other).arguments.front(), spine_of(wanted.predicate).arguments.front());
        };
        const auto earlier = std::ranges::find_if(found, has_same_name);
        if (earlier == found.end()) {
            found.push_back(wanted.predicate);
        } else {
            try_equal(*earlier, wanted.predicate);
        }
    }
    return found;
}

// Adds the constraints that mention one of `unknowns`, which grows by the other unknowns that they mention.
Types Solver::choose_context(std::vector<const Unknown*>& unknowns, std::size_t mark, Types context) {
    PredicateSet seen;
    for (const Type* predicate : context) seen.insert(predicate);
    Types candidates;
    for (const Wanted& wanted : std::span(wanted_).subspan(mark)) {
        if (!is_kind_request(wanted) && seen.insert(wanted.predicate)) candidates.push_back(wanted.predicate);
    }
    std::unordered_set<const Unknown*> chosen(unknowns.begin(), unknowns.end());
    const auto is_chosen = [&](const Unknown* unknown) { return chosen.contains(unknown); };
    const auto take_if_connected = [&](const Type* const& predicate) {
        const std::vector<const Unknown*> own = unknowns_deeper_than(scope_->level, std::span(&predicate, 1));
        if (std::none_of(own.begin(), own.end(), is_chosen)) return false;
        for (const Unknown* unknown : own) {
            if (chosen.insert(unknown).second) unknowns.push_back(unknown);
        }
        context.push_back(predicate);
        return true;
    };
    for (std::size_t count_before = 0; count_before != chosen.size();) {
        count_before = chosen.size();
        std::erase_if(candidates, take_if_connected);
    }
    return context;
}

Types without_implied(Arena& arena, const Types& context) {
    PredicateSet implied;
    // Under UndecidableSuperClasses there may be no end of them.
    constexpr std::size_t kMostVisited = 1'000;
    Types pending = context;
    for (std::size_t visited = 0; !pending.empty() && visited < kMostVisited; ++visited) {
        const Types superclasses = superclasses_of(arena, pending.back());
        pending.pop_back();
        for (const Type* superclass : superclasses) {
            if (implied.insert(superclass)) pending.push_back(superclass);
        }
    }
    Types minimal = context;
    std::erase_if(minimal, [&](const Type* predicate) { return implied.contains(predicate); });
    return minimal;
}

}  // namespace mc::compiler::types
