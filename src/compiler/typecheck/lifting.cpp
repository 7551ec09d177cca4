#include "compiler/typecheck/lifting.hpp"

#include <algorithm>
#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler::types {
namespace {

// `r :: TYPE rep`, whose author promises that no value of it is ever held.
bool has_any_representation(const TypeVariable& variable) {
    const TypeConstructor* kind = variable.own_kind != nullptr ? head_constructor(variable.own_kind) : nullptr;
    return kind != nullptr && kind->name == ast::builtin_name("TYPE") && !variable.own_kind->is_ground;
}

bool is_only_result(const Type* type, const TypeVariable* variable) {
    if (const auto* forall = resolve(type)->as<Forall>()) {
        const auto has_variable = [&](const Type* predicate) { return mentions(predicate, variable); };
        return std::none_of(forall->context.begin(), forall->context.end(), has_variable) &&
               is_only_result(forall->body, variable);
    }
    const std::optional<Arrow> arrow = as_function(type);
    if (!arrow) return resolve(type) == variable;
    const bool is_continuation = has_any_representation(*variable) && as_function(arrow->parameter) &&
                                 is_only_result(arrow->parameter, variable);
    return (is_continuation || !mentions(arrow->parameter, variable)) && is_only_result(arrow->result, variable);
}

std::string describe(Lifting::Place place, std::string_view subject) {
    switch (place) {
    case Lifting::Place::TypeArgument:
        return "stand for a type variable" + (subject.empty() ? "" : " of " + quote(subject));
    case Lifting::Place::TopLevel: return "be the type of the top-level binding " + quote(subject);
    case Lifting::Place::Recursive: return "be the type of the recursive binding " + quote(subject);
    case Lifting::Place::LazyPattern: return "be the type of " + quote(subject) + ", which a lazy pattern binds";
    }
    broken_invariant("a lifted type is demanded in no known place");
}

}  // namespace

bool is_unlifted(const Type* type) {
    const TypeConstructor* head = head_constructor(type);
    if (head == nullptr) return false;
    return head->sort == TypeConstructor::Sort::UnboxedTuple ||
           (head->name.text.view().ends_with('#') && head->name.module == "GHC.Prim");
}

void Lifting::require_lifted(const Type* type, Place place, const Span& span, std::string_view subject) {
    demands_.push_back({type, place, span, subject});
}

void Lifting::note_instantiation(const Forall& forall, const Substitution& choices, const Span& span,
                                 std::string_view subject) {
    for (const TypeVariable* variable : forall.variables) {
        demands_.push_back({choices.find(variable), Place::TypeArgument, span, subject, &forall, variable});
    }
}

void Lifting::report() const {
    for (const Demand& demand : demands_) {
        if (!is_unlifted(demand.type)) continue;
        if (demand.forall != nullptr && is_only_result(demand.forall, demand.variable)) continue;
        reporter_.error(demand.span, "the unlifted type " + TypePrinter().quoted(demand.type) + " cannot " +
                                         describe(demand.place, demand.subject));
    }
}

}  // namespace mc::compiler::types
