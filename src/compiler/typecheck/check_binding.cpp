// Groups of bindings, by section 4.5 of the Haskell 2010 report.
//
// Note [Closed bindings]
// Under MonoLocalBinds, a local binding is generalised only if every outer variable that it uses is closed: at the top
// level, or with a signature that has no free variables, or generalised in full. Open variables are numbered as they
// are bound, so a binding is closed if it used no number that was given out before it began.
#include <algorithm>

#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/checker.hpp"

namespace mc::compiler::types {
namespace {

bool is_declared_function(const ast::Binding& binding) {
    return binding.is_function() && binding.binders.front().signature != nullptr;
}

bool falls_under_restriction(const ast::Binding& binding, Extensions extensions) {
    if (!binding.is_function()) return true;
    const ast::Type* partial = binding.binders.front().partial_signature;
    if (const auto* forall = partial != nullptr ? partial->try_as<ast::ForallType>() : nullptr;
        forall != nullptr && !forall->context.empty())
        return false;
    return binding.clauses.front().patterns.empty() && !binding.binders.front().is_generated &&
           extensions.has(Extension::MonomorphismRestriction);
}

// Whether evaluating the value does no work that its users could share.
bool is_lambda(const typed::Expression* value) {
    while (const auto* entry = std::get_if<typed::Entry>(&value->node)) value = entry->body;
    return std::holds_alternative<typed::Lambda>(value->node);
}

bool has_free_parts(const Type* type) {
    const FreeParts parts = free_parts(type);
    return !parts.variables.empty() || !parts.unknowns.empty();
}

// Only with the variables that this type or the context mentions.
const Type* quantify(Arena& arena, const Generalisation& generalisation, const Type* type) {
    if (generalisation.variables.empty()) return make_forall(arena, {}, generalisation.context, type);
    Types parts = generalisation.context;
    parts.push_back(type);
    TypeVariables variables = free_parts(parts).variables;
    const TypeVariables& all = generalisation.variables;
    std::erase_if(variables, [&](const TypeVariable* variable) {
        return std::find(all.begin(), all.end(), variable) == all.end();
    });
    return make_forall(arena, std::move(variables), generalisation.context, type);
}

}  // namespace

typed::Inlining inlining_of(const ast::Binder& binder) {
    if (binder.inlining == ast::Inlining::NoInline) return typed::Inlining::Never;
    return binder.inlining == ast::Inlining::Inline ? typed::Inlining::Always : typed::Inlining::Default;
}

// Each becomes a dictionary, which a new scope is given.
typed::BindingGroups Checker::check_implicit_bindings(const ast::Bindings& bindings) {
    typed::BindingGroups groups;
    for (const ast::Binding* binding : bindings.items) {
        const std::string_view text = binding->binders.front().variable.name.text.view();
        const bool is_stack = text == "?callStack";
        const TypeConstructor* type_class = is_stack ? known_.has_call_stack : known_.implicit;
        const Types arguments = {&environment_.declare_type(ast::symbol_name(text.substr(1))),
                                 is_stack ? known_.call_stack : solver_.unknown()};
        const typed::Variable* dictionary =
            builder_.dictionary(is_stack ? type_class : make_application(type_arena_, type_class, arguments));
        typed::Expression* record =
            builder_.apply(builder_.constructor(type_class->constructors.front()),
                           {check_definition(*binding, arguments.back())}, dictionary->type, binding->span);
        groups.push_back({{builder_.binding(dictionary, record, binding->span)}, false});
    }
    Scope& scope = solver_.open_scope();
    for (const typed::BindingGroup& group : groups) solver_.assume(scope, group.bindings.front()->variable);
    return groups;
}

typed::BindingGroups Checker::check_bindings(const ast::Bindings& bindings) {
    if (bindings.are_implicit()) return check_implicit_bindings(bindings);
    for (const ast::Binding* binding : bindings.items) {
        for (const ast::Binder& binder : binding->binders) {
            const Type* type = binder.signature != nullptr ? source_.convert(*binder.signature) : nullptr;
            BoundVariable& bound = variables_[binder.variable.name] = {builder_.variable(binder.variable.name, type)};
            if (type != nullptr && !binder.variable.name.is_global() && has_free_parts(type))
                bound.open_number = ++open_count_;
        }
    }
    typed::BindingGroups groups;
    for (const Component& component : order_bindings({bindings.items.begin(), bindings.items.end()}, Mentions::All)) {
        check_component(component, groups.emplace_back());
    }
    return groups;
}

void Checker::check_component(const Component& component, typed::BindingGroup& group) {
    const auto check_part = [&](const Component& part) {
        if (is_declared_function(*part.bindings.front()))
            return group.bindings.push_back(check_declared(*part.bindings.front()));
        infer_bindings(part.bindings, group.bindings);
    };
    group.is_recursive = component.is_recursive;
    if (component.bindings.size() == 1) {
        check_part(component);
    } else {
        for (const Component& part : order_bindings(component.bindings, Mentions::WithoutSignature)) check_part(part);
    }
    for (const ast::Binding* binding : component.bindings) {
        for (const ast::Binder& binder : binding->binders) {
            const auto& [span, name, qualifier] = binder.variable;
            if (!name.is_global() && !component.is_recursive) continue;
            const auto place = name.is_global() ? Lifting::Place::TopLevel : Lifting::Place::Recursive;
            lifting_.require_lifted(variables_.at(name).variable->type, place, span, name.text.view());
        }
    }
}

typed::Binding* Checker::check_declared(const ast::Binding& binding) {
    const ast::Binder& binder = binding.binders.front();
    const typed::Variable* variable = variables_.at(binder.variable.name).variable;
    const std::size_t mark = solver_.mark();
    const auto check_body = [&](const Type* opened) { return check_definition(binding, opened); };
    const auto [value, scope] = abstract(variable->type, Naming::Scoped, binding.span, check_body);
    if (variable->name.is_global()) solver_.simplify(mark);

    typed::Binding* checked = builder_.binding(variable, value, binding.span);
    checked->inlining = inlining_of(binder);
    checked->is_forced = binder.is_forced;
    if (scope != nullptr && scope->body != nullptr)
        overloading_.note_binding({checked, scope, is_lambda(*scope->body), false});
    return checked;
}

// Each binding has a scope of its own, all at one level, so that each can have its own dictionary parameters.
void Checker::infer_bindings(const std::vector<const ast::Binding*>& bindings, std::vector<typed::Binding*>& results) {
    const std::size_t mark = solver_.mark();
    InferredGroup group;
    Types types;
    std::vector<Scope*> scopes;
    bool is_restricted = false;
    for (const ast::Binding* binding : bindings) {
        const ScopeGuard guard(solver_);
        scopes.push_back(&solver_.open_scope());
        is_restricted = is_restricted || falls_under_restriction(*binding, module_.extensions);
        for (const ast::Binder& binder : binding->binders) {
            BoundVariable& bound = variables_.at(binder.variable.name);
            const Type* declared = bound.variable->type;
            const bool is_settled = declared != nullptr && resolve(declared)->kind != Type::Kind::Forall;
            bound.inferred = types.emplace_back(is_settled ? declared : solver_.hole());
            if (declared != nullptr) continue;
            bound.variable->type = bound.inferred;
            bound.group = &group;
        }
    }
    const std::size_t first = results.size();
    const std::uint32_t outer_count = open_count_;
    const std::uint32_t outer_use = std::exchange(oldest_open_use_, std::numeric_limits<std::uint32_t>::max());
    for (Scope* scope : scopes) scope->is_inferring = true;
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const ScopeGuard guard(solver_);
        solver_.enter(*scopes[index]);
        group.current = scopes[index];
        results.push_back(infer_binding(*bindings[index]));
    }

    const bool is_open = oldest_open_use_ <= outer_count;
    oldest_open_use_ = std::min(oldest_open_use_, outer_use);

    Generalisation generalisation;
    const auto is_partial = [](const ast::Binding* binding) {
        return binding->is_function() && binding->binders.front().partial_signature != nullptr;
    };
    if (is_open && module_.extensions.has(Extension::MonoLocalBinds) && std::ranges::none_of(bindings, is_partial)) {
        solver_.keep_monomorphic(types);
    } else {
        generalisation = solver_.generalise(types, mark, is_restricted);
    }
    for (Scope* scope : scopes) scope->is_inferring = false;
    for (const ast::Binding* binding : bindings) {
        for (const ast::Binder& binder : binding->binders) {
            settle_type(binder, generalisation);
            BoundVariable& bound = variables_.at(binder.variable.name);
            if (binder.signature != nullptr || binder.variable.name.is_global() ||
                !module_.extensions.has(Extension::MonoLocalBinds))
                continue;
            if (is_open || has_free_parts(bound.variable->type)) bound.open_number = ++open_count_;
        }
    }
    if (generalisation.context.empty()) return;
    overload_group(group, generalisation.context, std::span(results).subspan(first), scopes);
    solver_.simplify(mark);
}

// Its variables and wildcards are unknowns, which are generalised like any others.
void Checker::apply_partial_signature(const ast::Binder& binder) {
    const ast::Type* type = binder.partial_signature;
    if (type == nullptr) return;
    if (const auto* forall = type->try_as<ast::ForallType>()) {
        for (const ast::TypeBinder& variable : forall->variables)
            source_.bind(variable.variable.name, solver_.unknown());
        for (const Type* predicate : source_.convert_context(forall->context))
            solver_.require(predicate, origin(Cause::Signature, type->span));
        type = forall->body;
    }
    expect(variables_.at(binder.variable.name).inferred, source_.convert(*type), type->span, Cause::Signature);
}

typed::Binding* Checker::infer_binding(const ast::Binding& binding) {
    for (const ast::Binder& binder : binding.binders) apply_partial_signature(binder);
    typed::Binding* checked = builder_.binding(nullptr, nullptr, binding.span);
    if (binding.binders.size() == 1) checked->inlining = inlining_of(binding.binders.front());
    if (binding.is_function()) {
        checked->variable = variables_.at(binding.binders.front().variable.name).variable;
        checked->value = check_definition(binding, checked->variable->type);
        checked->is_forced = binding.binders.front().is_forced;
        return checked;
    }
    const SiteGuard site(*this, Site::Kind::Definition);
    const Type* type = solver_.hole();
    {
        const ScopeGuard guard(solver_);
        checked->pattern = check_pattern(*binding.pattern, type, PatternUse::Binding);
    }
    // GHC names nothing when the guards of a pattern binding fail.
    typed::Expression* value = check_match({}, binding.clauses, "", type, binding.span);
    checked->value = entry(typed::Entry::Kind::PatternBinding, Symbol("(...)"), value, binding.span);
    return checked;
}

void Checker::settle_type(const ast::Binder& binder, const Generalisation& generalisation) {
    BoundVariable& bound = variables_.at(binder.variable.name);
    const Type* found = quantify(type_arena_, generalisation, bound.inferred);
    bound.group = nullptr;
    if (binder.signature == nullptr) {
        bound.variable->type = found;
        return;
    }
    // A variable of a pattern binding: the signature must be no more general than what was found.
    const Span& span = binder.variable.span;
    const auto* forall = resolve(bound.variable->type)->as<Forall>();
    if (forall != nullptr && !forall->context.empty()) {
        error(span, "the signature of " + quote(binder.variable.spelling()) +
                        " has a context, but a pattern binding cannot be overloaded");
    } else if (forall != nullptr) {
        subsume(builder_.use(builder_.temporary(found)), forall, origin(Cause::Signature, span));
    }
}

// Makes each binding an abstraction over the context, and has the bindings pass their dictionaries to each other.
void Checker::overload_group(const InferredGroup& group, const Types& context,
                             std::span<typed::Binding* const> bindings, const std::vector<Scope*>& scopes) {
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        typed::Binding& binding = *bindings[index];
        Opening opening{scopes[index], {}, {}};
        for (const Type* predicate : context) {
            opening.dictionaries.push_back(builder_.dictionary(predicate));
            solver_.assume(*opening.scope, opening.dictionaries.back());
        }
        const bool is_function = is_lambda(binding.value);
        binding.value = close(std::move(opening), binding.value, binding.variable->type, binding.span);
        overloading_.note_binding({&binding, scopes[index], is_function, true});
    }
    for (const auto& [use, scope] : group.uses) {
        const Type* type = make_forall(type_arena_, {}, context, use->type);
        overloading_.pass(use, builder_.expression(use->node, type, use->span), scope->parameters);
    }
}

}  // namespace mc::compiler::types
