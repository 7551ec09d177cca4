// Clauses and guards, and what happens when they fail.
#include "compiler/desugar/desugarer.hpp"

namespace mc::compiler::desugaring {

core::Expression* Desugarer::translate(const typed::Match& source_match, const typed::Expression& source) {
    const core::Type type = erase_.type(source.type);
    std::vector<Scrutinee> scrutinees;
    for (const typed::Expression* value : source_match.scrutinees) {
        scrutinees.push_back({expression(*value), value->type});
    }
    const auto report = [&] {
        const std::string description = source_match.description.str();
        const char* what = scrutinees.empty() && !description.starts_with("function") ? "guards" : "patterns";
        return match_error(source.span, what + (" in " + description), type);
    };
    if (source_match.clauses.empty()) {
        core::Expression* result = report();
        for (const auto& [value, value_type] : scrutinees)
            result = out_.evaluate(fresh_atom(value_type), value, result);
        return result;
    }
    std::vector<MatchRow> rows;
    for (const typed::Clause& clause : source_match.clauses) {
        rows.push_back({clause.patterns, [this, &clause](Failure& failure) { return clause_body(clause, failure); }});
    }
    const Span outer = std::exchange(match_span_, source.span);
    core::Expression* result = attempt(
        type, [&](Failure& failure) { return match(scrutinees, rows, failure); }, report);
    match_span_ = outer;
    return result;
}

core::Expression* Desugarer::clause_body(const typed::Clause& clause, Failure& failure) {
    return with_bindings(clause.where, failure.attempt->type, [&] {
        return first_of(clause.bodies.size(), failure, [&](std::size_t index, Failure& next) {
            const typed::GuardedBody& body = clause.bodies[index];
            return guarded(body.guards, next, [&] { return expression(*body.body); });
        });
    });
}

core::Expression* Desugarer::guarded(std::span<const typed::Qualifier> guards, Failure& failure,
                                     const Continuation& body) {
    if (guards.empty()) return body();
    const typed::Qualifier& guard = guards.front();
    const auto rest = [&] { return guarded(guards.subspan(1), failure, body); };
    switch (guard.kind) {
    case typed::Qualifier::Kind::Let: return with_bindings(guard.groups, failure.attempt->type, rest);
    case typed::Qualifier::Kind::Bind:
        return match_one({expression(*guard.value), guard.value->type}, guard.pattern, failure, rest);
    case typed::Qualifier::Kind::Condition: break;
    }
    if (is_always_true(*guard.value)) return rest();
    core::Expression* condition = expression(*guard.value);
    return branch(condition, rest(), fail(failure));
}

core::Expression* Desugarer::branch(core::Expression* condition, core::Expression* if_true,
                                    core::Expression* if_false) {
    const auto& truths = known_constructor(known_.true_constructor)->parent->constructors;
    return out_.choose(condition, {on_constructor(erase_.constructor(truths.back()), {}, if_true),
                                   on_constructor(erase_.constructor(truths.front()), {}, if_false)});
}

bool Desugarer::is_always_true(const typed::Expression& condition) const {
    if (const auto* global = std::get_if<typed::Global>(&condition.node)) return global->name == known_.otherwise;
    const auto* use = std::get_if<typed::Constructor>(&condition.node);
    return use != nullptr && use->constructor->name == known_.true_constructor;
}

// The fallback is written only if the body can fail.
core::Expression* Desugarer::attempt(const core::Type& type, const Fallible& body, const Continuation& fallback) {
    Failure failure{out_.node(core::Attempt{}, type)};
    core::Expression* code = body(failure);
    if (!failure.is_used) return code;
    failure.attempt->node = core::Attempt{code, fallback()};
    return failure.attempt;
}

// Tries the alternatives in order. Those after one that cannot fail are not written.
core::Expression* Desugarer::first_of(std::size_t count, Failure& failure,
                                      const std::function<core::Expression*(std::size_t, Failure&)>& alternative) {
    core::Expression* result = nullptr;
    core::Expression** hole = &result;
    for (std::size_t index = 0; index + 1 < count; ++index) {
        Failure next{out_.node(core::Attempt{}, failure.attempt->type)};
        core::Expression* code = alternative(index, next);
        *hole = next.is_used ? next.attempt : code;
        if (!next.is_used) return result;
        hole = &next.attempt->node.emplace<core::Attempt>(core::Attempt{code, nullptr}).fallback;
    }
    *hole = count == 0 ? fail(failure) : alternative(count - 1, failure);
    return result;
}

core::Expression* Desugarer::fail(Failure& failure) {
    failure.is_used = true;
    return out_.node(core::Fail{failure.attempt}, failure.attempt->type);
}

core::Expression* Desugarer::match_error(const Span& span, const std::string& what, const core::Type& type) {
    return out_.call(known_.pattern_error, {out_.address(span.describe() + ": Non-exhaustive " + what + "\n")}, type);
}

}  // namespace mc::compiler::desugaring
