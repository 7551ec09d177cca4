// The order in which a module is checked, and what every part of the checker uses to state a constraint.
#include "compiler/typecheck/typecheck.hpp"

#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/checker.hpp"
#include "compiler/typecheck/instance_lookup.hpp"
#include "compiler/typecheck/selectors.hpp"

namespace mc::compiler {
namespace types {

Checker::Checker(const ast::Module& module, Environment& environment, Arena& arena)
    : module_(module), environment_(environment), arena_(arena) {
    result_.name = module.name;
    if (module.extensions.has(Extension::ImpredicativeTypes)) solver_.make_impredicative();
}

typed::Module Checker::run(Diagnostics& diagnostics) {
    const std::vector<DeclaredInstance> instances =
        Declarations(environment_, known_, solver_, source_, reporter_, result_.interface).declare(module_);
    if (!reporter_.has_errors()) module_.is_boot ? check_boot_file(instances) : check_values(instances);
    if (const Equation* endless = std::exchange(environment_.endless_equation, nullptr)) {
        diagnostics.error(endless->span, "reducing the type family " + quote(endless->family->name.text.view()) +
                                             " goes more than " + std::to_string(kDeepestReduction) + " deep");
        return std::move(result_);
    }
    if (!reporter_.has_errors()) lifting_.report();
    if (!reporter_.has_errors()) {
        overloading_.complete();
        fill_absent_slots();
        raise_deferred_errors();
        export_values();
        if (!module_.is_boot) check_promises();
    }
    reporter_.deliver(diagnostics);
    return std::move(result_);
}

void Checker::check_values(const std::vector<DeclaredInstance>& instances) {
    const auto add_selectors = [&](const auto& declaration) {
        const TypeConstructor& declared = *environment_.find_type(declaration.name.name);
        for (typed::Binding* selector : make_selectors(declared, declaration.span, environment_, known_, builder_)) {
            result_.bindings.push_back(selector);
        }
    };
    for (const ast::DataDeclaration& data : module_.data_types) add_selectors(data);
    for (const ast::ClassDeclaration& type_class : module_.classes) add_selectors(type_class);
    for (const ast::ForeignDeclaration& foreign : module_.foreigns) declare_foreign(foreign);

    for (const typed::BindingGroup& group : check_bindings(module_.bindings)) {
        result_.bindings.insert(result_.bindings.end(), group.bindings.begin(), group.bindings.end());
    }
    for (const ast::ClassDeclaration& type_class : module_.classes) check_defaults(type_class);
    for (const DeclaredInstance& instance : instances) check_instance(instance);
    for (const ast::ForeignExport& exported : module_.foreign_exports) {
        const Type* type = source_.convert(*exported.type);
        result_.foreign_exports.push_back(
            {exported.symbol, check_polymorphic(*exported.value, type), type, exported.span});
    }
    check_main();
    solver_.finish(defaulting_rules());
}

void Checker::declare_foreign(const ast::ForeignDeclaration& foreign) {
    const Type* type = source_.convert(*foreign.type);
    environment_.add_value(foreign.name.name, {type});
    result_.interface.values.push_back(foreign.name.name);
    auto kind = foreign.kind == ast::ForeignKind::Link ? typed::Foreign::Kind::Link : typed::Foreign::Kind::Primitive;
    if (foreign.kind == ast::ForeignKind::C) kind = typed::Foreign::Kind::C;
    result_.foreigns.push_back({kind, foreign.name.name, foreign.entity, type, foreign.span, foreign.is_capi});
}

void Checker::check_main() {
    if (!module_.main) return;
    Span span = module_.span;
    for (const ast::Binding* binding : module_.bindings.items) {
        for (const ast::Binder& binder : binding->binders) {
            if (binder.variable.name == *module_.main) span = binder.variable.span;
        }
    }
    const SiteGuard site(*this, Site::Kind::Definition, "main");
    const Type* action = make_application(type_arena_, known_.io, solver_.unknown());
    result_.main = subsume(infer_variable({span, *module_.main}), action, origin(Cause::Use, span, "main"));
}

void Checker::fill_absent_slots() {
    for (typed::Expression* slot : absent_slots_) slot->node = absent_value(slot->type)->node;
}

// See Note [Unboxed sums]. Any pointer serves as an unlifted one, since nothing reads it.
typed::Expression* Checker::absent_value(const Type* type) {
    if (!is_unlifted(type)) return builder_.global(ast::absent_name(), type);
    const auto [head, arguments] = spine_of(type);
    const TypeConstructor& constructor = *head->as<TypeConstructor>();
    using Kind = typed::Literal::Kind;
    if (head == known_.unboxed_int || head == known_.unboxed_word)
        return builder_.expression(typed::Literal{Kind::Integer, "0"}, type);
    if (head == known_.unboxed_double || head == known_.unboxed_float)
        return builder_.expression(typed::Literal{Kind::Fraction, "0"}, type);
    if (head == known_.unboxed_character) return builder_.expression(typed::Literal{Kind::Character, ""}, type);
    if (head == known_.address) return builder_.address("");
    if (constructor.name.text == "State#") return builder_.global(Name::global("GHC.Prim", "realWorld#"), type);
    if (constructor.sort != TypeConstructor::Sort::UnboxedTuple)
        return builder_.expression(typed::Constructor{known_.unit->constructors.front()}, type);
    Expressions parts;
    for (const Type* argument : arguments) parts.push_back(absent_value(argument));
    typed::Expression* tuple = builder_.constructor(constructor.constructors.front());
    tuple->type = builder_.function_type(parts, type);
    return builder_.apply(tuple, std::move(parts), type);
}

DefaultingRules Checker::defaulting_rules() {
    DefaultingRules rules{{known_.integer, known_.double_float}, module_.extensions.has(Extension::OverloadedStrings)};
    rules.is_extended = module_.extensions.has(Extension::ExtendedDefaultRules);
    if (rules.is_extended) rules.candidates.insert(rules.candidates.begin(), {known_.unit, environment_.list()});
    if (!module_.defaults) return rules;
    rules.candidates = source_.convert(module_.defaults->types);
    for (const Type* candidate : rules.candidates) {
        if (!rules.overloads_strings && !rules.is_extended)
            require(known_.num, candidate, Cause::Expression, module_.defaults->span);
    }
    return rules;
}

void Checker::export_values() {
    for (const ast::Binding* binding : module_.bindings.items) {
        for (const ast::Binder& binder : binding->binders) {
            const Type* type = variables_.at(binder.variable.name).variable->type;
            // Another module must not be able to choose what this one left open.
            for (const Unknown* unknown : free_parts(type).unknowns) set_solution(*unknown, known_.unit);
            environment_.add_value(binder.variable.name, {type});
            result_.interface.values.push_back(binder.variable.name);
        }
    }
}

// Nobody wrote the code of a derived instance, so its errors are put on the `deriving` clause.
Origin Checker::origin(Cause cause, const Span& span, std::string_view subject) const {
    if (derived_ == nullptr || cause == Cause::Literal) return {cause, span, subject, site_, deferral_};
    return {Cause::Deriving, derived_->span, derived_->type_class->constructor->name.text.view()};
}

Diagnostic& Checker::error(const Span& span, std::string message) {
    Diagnostic& report = reporter_.equality_error({.span = span, .deferral = deferral_}, std::move(message));
    Reporter::describe_site(report, site_);
    return report;
}

void Checker::expect(const Type* expected, const Type* actual, const Span& span, Cause cause) {
    solver_.require_equal(expected, actual, origin(cause, span));
}

Evidence* Checker::require(const TypeConstructor* type_class, const Type* type, Cause cause, const Span& span) {
    return solver_.require(make_application(type_arena_, type_class, type), origin(cause, span));
}

}  // namespace types

typed::Module typecheck(const ast::Module& module, types::Environment& environment, Arena& arena,
                        Diagnostics& diagnostics) {
    return types::Checker(module, environment, arena).run(diagnostics);
}

std::string dump(const typed::Module& module) {
    std::string text;
    for (const typed::Binding* binding : module.bindings) {
        for (const typed::Variable* variable : types::bound_variables(*binding)) {
            text += variable->name.text.str() + " :: " + types::TypePrinter().show(variable->type) + "\n";
        }
    }
    return text;
}

}  // namespace mc::compiler
