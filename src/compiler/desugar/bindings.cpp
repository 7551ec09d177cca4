// `let` and `where`, and the patterns that are matched lazily.
//
// Note [Lazy patterns]
// Each variable of a lazy pattern is a thunk that only selects a field of one shared value. The collector runs such a
// thunk once that value is evaluated, so keeping one variable does not keep the others. The shared value is the
// right-hand side if the pattern is flat, and otherwise a tuple of the variables, made by matching it once.
#include <algorithm>

#include "compiler/desugar/desugarer.hpp"
#include "compiler/desugar/patterns.hpp"

namespace mc::compiler::desugaring {
namespace {

bool is_banged(const typed::Binding& binding) {
    return binding.pattern != nullptr && std::holds_alternative<typed::BangPattern>(binding.pattern->node);
}

}  // namespace

core::Expression* Desugarer::with_bindings(std::span<const typed::BindingGroup> groups, const core::Type& type,
                                           const Continuation& body) {
    LocalBindings lazy;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const typed::BindingGroup& group = groups[index];
        const auto is_evaluated = [&](const typed::Binding* binding) { return is_strict(*binding); };
        if (std::any_of(group.bindings.begin(), group.bindings.end(), is_evaluated)) {
            const auto rest = [&] { return with_bindings(groups.subspan(index + 1), type, body); };
            return out_.let(std::move(lazy), with_strict_group(group, type, rest));
        }
        declare_group(group);
        for (const typed::Binding* binding : group.bindings) define_lazily(*binding, lazy);
    }
    return out_.let(std::move(lazy), body());
}

core::Expression* Desugarer::with_strict_group(const typed::BindingGroup& group, const core::Type& type,
                                               const Continuation& body) {
    if (!group.is_recursive && group.bindings.size() == 1) {
        const typed::Binding& binding = *group.bindings.front();
        core::Expression* value = right_hand_side(binding);
        if (binding.pattern != nullptr) return insist(*binding.pattern, value, binding.span, type, body);
        core::Expression* atom = declare(binding.variable);
        return out_.evaluate(atom, value, body());
    }
    // A recursive group is bound lazily, and its banged patterns are then matched again.
    declare_group(group);
    LocalBindings bindings;
    Continuation rest = body;
    for (const typed::Binding* binding : group.bindings) {
        if (!is_banged(*binding) || !is_lifted(erase_.type(binding->pattern->type))) {
            define_lazily(*binding, bindings);
            if (!binding->is_forced) continue;
            rest = [this, atom = atoms_.at(binding->variable), inner = std::move(rest)] {
                return out_.evaluate(out_.fresh_local(Symbol(), atom->type), atom, inner());
            };
            continue;
        }
        core::Expression* shared = fresh_atom(binding->pattern->type);
        bindings.push_back({variables_of({shared}).front(), right_hand_side(*binding), core::Inlining::Default});
        select_locally(*binding->pattern, shared, binding->span, bindings);
        rest = [this, binding, shared, type, inner = std::move(rest)] {
            return insist(*binding->pattern, shared, binding->span, type, inner);
        };
    }
    return out_.let(std::move(bindings), rest());
}

bool Desugarer::is_strict(const typed::Binding& binding) {
    const auto is_unlifted = [&](const typed::Variable* variable) { return !is_lifted(erase_.type(variable->type)); };
    if (binding.variable != nullptr) return binding.is_forced || is_unlifted(binding.variable);
    const SourceVariables variables = bound_variables(*binding.pattern);
    return is_banged(binding) || std::any_of(variables.begin(), variables.end(), is_unlifted);
}

bool Desugarer::check_lifted(const typed::Variable& variable, const Span& span, std::string_view binder) {
    if (is_lifted(erase_.type(variable.type))) return true;
    diagnostics_.error(span, quote(variable.name.text.view()) + " has an unlifted type, so " + std::string(binder) +
                                 " cannot bind it");
    return false;
}

void Desugarer::declare_group(const typed::BindingGroup& group) {
    for (const typed::Binding* binding : group.bindings) {
        if (binding->variable == nullptr) {
            declare_lazily(*binding->pattern);
        } else {
            check_lifted(*binding->variable, binding->span, "a recursive binding");
            declare(binding->variable);
        }
    }
}

void Desugarer::declare_lazily(const typed::Pattern& pattern) {
    for (const typed::Variable* variable : bound_variables(pattern)) {
        check_lifted(*variable, pattern.span, "a lazy or recursive pattern");
        declare(variable);
    }
}

void Desugarer::define_lazily(const typed::Binding& binding, LocalBindings& bindings) {
    core::Expression* value = right_hand_side(binding);
    if (binding.variable == nullptr) return select_locally(*binding.pattern, value, binding.span, bindings);
    bindings.push_back({variables_of({atoms_.at(binding.variable)}).front(), value, erase_inlining(binding.inlining)});
}

core::Expression* Desugarer::right_hand_side(const typed::Binding& binding) {
    const bool was_inlined = place_.is_inlined;
    place_.is_inlined = was_inlined || binding.inlining == typed::Inlining::Always;
    core::Expression* value = expression(*binding.value);
    place_.is_inlined = was_inlined;
    return value;
}

void Desugarer::select_locally(const typed::Pattern& pattern, core::Expression* value, const Span& span,
                               LocalBindings& bindings) {
    const auto add = [&](core::Expression* atom, core::Expression* bound) {
        bindings.push_back({variables_of({atom}).front(), bound, core::Inlining::Default});
        return atom;
    };
    const auto share = [&](core::Expression* shared) { return add(out_.fresh_local(Symbol(), shared->type), shared); };
    const Expressions values = selectors(pattern, value, span, share);
    const SourceVariables variables = bound_variables(pattern);
    for (std::size_t index = 0; index < variables.size(); ++index) add(atoms_.at(variables[index]), values[index]);
}

// The value of each variable of the pattern, all of which have their atoms. See Note [Lazy patterns].
Expressions Desugarer::selectors(const typed::Pattern& pattern, core::Expression* value, const Span& span,
                                 const std::function<core::Expression*(core::Expression*)>& share) {
    const SourceVariables variables = bound_variables(pattern);
    const auto current_atoms = [&] {
        Expressions atoms;
        for (const typed::Variable* variable : variables) atoms.push_back(atoms_.at(variable));
        return atoms;
    };
    const Expressions outer = current_atoms();
    Expressions values;
    if (variables.size() < 2 || only_selects(pattern)) {
        if (variables.size() > 1 && !is_atom(*value)) value = share(value);
        for (std::size_t index = 0; index < variables.size(); ++index) {
            values.push_back(
                insist(pattern, value, span, outer[index]->type, [&] { return atoms_.at(variables[index]); }));
        }
    } else {
        const core::Constructor* tuple = erase_.constructor(environment_.tuple(variables.size())->constructors.front());
        const core::Type type{core::Representation::Lifted, tuple->type_name};
        value = share(insist(pattern, value, span, type, [&] { return out_.construct(tuple, current_atoms()); }));
        for (std::size_t index = 0; index < variables.size(); ++index) {
            Expressions fields;
            for (const core::Expression* atom : outer) fields.push_back(out_.fresh_local(Symbol(), atom->type));
            values.push_back(out_.choose(value, {on_constructor(tuple, variables_of(fields), fields[index])}));
        }
    }
    for (std::size_t index = 0; index < variables.size(); ++index) {
        atoms_[variables[index]] = outer[index];
        if (!is_atom(*values[index])) values[index]->span = span;
    }
    return values;
}

// Matches the pattern of a binding, for which to fail is an error.
core::Expression* Desugarer::insist(const typed::Pattern& pattern, core::Expression* value, const Span& span,
                                    const core::Type& type, const Continuation& body) {
    return attempt(
        type,
        [&](Failure& failure) {
            return match_one({value, pattern.type}, &pattern, failure, body);
        },
        [&] { return match_error(span, "patterns in " + pattern_text(pattern), type); });
}

}  // namespace mc::compiler::desugaring
