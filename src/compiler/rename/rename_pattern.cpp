// Patterns. Their variables stay in scope until the caller's Scope ends.
#include "compiler/rename/renamer.hpp"

namespace mc::compiler {

void Renamer::patterns(std::vector<ast::Pattern*>& slots) {
    PatternSite site{names_.values.size()};
    for (ast::Pattern*& slot : slots) {
        pattern(slot, site);
        apply_strictness(slot);
    }
}

// Under Strict a whole pattern has a bang, unless it has a tilde, which then only cancels that.
void Renamer::apply_strictness(ast::Pattern*& slot) {
    if (!module_.extensions.has(Extension::Strict) || slot->kind == ast::PatternKind::Bang) return;
    const auto* lazy = slot->try_as<ast::LazyPattern>();
    slot = lazy != nullptr ? lazy->pattern : ast::make<ast::BangPattern>(arena_, slot->span, slot);
}

void Renamer::overload_list(ast::Pattern*& slot) {
    if (!module_.extensions.has(Extension::OverloadedLists)) return;
    slot = ast::make<ast::ViewPattern>(arena_, slot->span, syntax_call("GHC.IsList", "toList", {}, slot->span), slot);
}

void Renamer::single_pattern(ast::Pattern*& slot) {
    PatternSite site{names_.values.size()};
    pattern(slot, site);
    apply_strictness(slot);
}

void Renamer::pattern(ast::Pattern*& slot, PatternSite& site) {
    const auto each = [&](std::vector<ast::Pattern*>& slots) {
        for (ast::Pattern*& inner : slots) pattern(inner, site);
    };
    ast::Pattern& node = *slot;
    switch (node.kind) {
    case ast::PatternKind::Wildcard: return;
    case ast::PatternKind::Literal: slot = rebind_literal(node.as<ast::LiteralPattern>()); return;
    case ast::PatternKind::Variable: return pattern_variable(node.as<ast::VariablePattern>().variable, site);
    case ast::PatternKind::Constructor:
        if (node.as<ast::ConstructorPattern>().constructor.name == ast::list_name()) return overload_list(slot);
        names_.value(node.as<ast::ConstructorPattern>().constructor);
        each(node.as<ast::ConstructorPattern>().arguments);
        slot = expand_synonym(node.as<ast::ConstructorPattern>());
        return;
    case ast::PatternKind::Record:
        expand_fields(node.as<ast::RecordPattern>());
        for (auto& field : node.as<ast::RecordPattern>().fields) pattern(field.value, site);
        slot = expand_synonym(node.as<ast::RecordPattern>());
        return;
    case ast::PatternKind::Tuple: return each(node.as<ast::TuplePattern>().elements);
    case ast::PatternKind::List: each(node.as<ast::ListPattern>().elements); return overload_list(slot);
    case ast::PatternKind::As:
        pattern_variable(node.as<ast::AsPattern>().variable, site);
        return pattern(node.as<ast::AsPattern>().pattern, site);
    case ast::PatternKind::Lazy: return pattern(node.as<ast::LazyPattern>().pattern, site);
    case ast::PatternKind::Bang: return pattern(node.as<ast::BangPattern>().pattern, site);
    case ast::PatternKind::View:
        expression(node.as<ast::ViewPattern>().function);
        return pattern(node.as<ast::ViewPattern>().pattern, site);
    case ast::PatternKind::NPlusK:
        pattern_variable(node.as<ast::NPlusKPattern>().variable, site);
        slot = rebind_successor(node.as<ast::NPlusKPattern>());
        return;
    case ast::PatternKind::Typed: {
        auto& typed = node.as<ast::TypedPattern>();
        wildcards_ = wildcards_of_signatures();
        typed.variables = quantify([&] { type(typed.type); });
        wildcards_ = Wildcards::Refused;
        module_.signatures.push_back(typed.type);
        bring_into_scope(typed.variables);
        return pattern(typed.pattern, site);
    }
    case ast::PatternKind::Operators: slot = pattern_operators(node.as<ast::OperatorsPattern>().chain, site); return;
    }
}

void Renamer::pattern_variable(ast::Ident& binder, PatternSite& site) {
    if (site.binding != nullptr) {
        binder.name = site.binding->binders[site.variables_seen++].variable.name;
    } else {
        names_.bind(names_.values, binder, site.first_sibling);
    }
}

ast::Pattern* Renamer::pattern_operators(ast::OperatorChain<ast::Pattern>& chain, PatternSite& site) {
    for (auto& link : chain.links) pattern(link.operand, site);
    const auto combine = [&](const Operator& infix, ast::Pattern* left, ast::Pattern* right, const Span& span) {
        return expand_synonym(*ast::make<ast::ConstructorPattern>(arena_, span, *infix.name, std::vector{left, right}));
    };
    return associate(chain, value_operators(chain.operators), diagnostics_, combine).tree;
}

// Visits the variables in the same order as `pattern` does.
void Renamer::collect_binders(ast::Pattern& pattern, std::vector<ast::Binder>& binders) {
    const auto each = [&](const std::vector<ast::Pattern*>& list) {
        for (ast::Pattern* inner : list) collect_binders(*inner, binders);
    };
    switch (pattern.kind) {
    case ast::PatternKind::Wildcard:
    case ast::PatternKind::Literal: return;
    case ast::PatternKind::Variable: return binders.push_back({pattern.as<ast::VariablePattern>().variable});
    case ast::PatternKind::Constructor: return each(pattern.as<ast::ConstructorPattern>().arguments);
    case ast::PatternKind::Record:
        expand_fields(pattern.as<ast::RecordPattern>());
        for (auto& field : pattern.as<ast::RecordPattern>().fields) collect_binders(*field.value, binders);
        return;
    case ast::PatternKind::Tuple: return each(pattern.as<ast::TuplePattern>().elements);
    case ast::PatternKind::List: return each(pattern.as<ast::ListPattern>().elements);
    case ast::PatternKind::As:
        binders.push_back({pattern.as<ast::AsPattern>().variable});
        return collect_binders(*pattern.as<ast::AsPattern>().pattern, binders);
    case ast::PatternKind::Lazy: return collect_binders(*pattern.as<ast::LazyPattern>().pattern, binders);
    case ast::PatternKind::Bang: return collect_binders(*pattern.as<ast::BangPattern>().pattern, binders);
    case ast::PatternKind::View: return collect_binders(*pattern.as<ast::ViewPattern>().pattern, binders);
    case ast::PatternKind::NPlusK: return binders.push_back({pattern.as<ast::NPlusKPattern>().variable});
    case ast::PatternKind::Typed: return collect_binders(*pattern.as<ast::TypedPattern>().pattern, binders);
    case ast::PatternKind::Operators:
        for (auto& link : pattern.as<ast::OperatorsPattern>().chain.links) collect_binders(*link.operand, binders);
        return;
    }
}

}  // namespace mc::compiler
