#include "compiler/desugar/desugar.hpp"

#include "compiler/desugar/desugarer.hpp"
#include "compiler/desugar/patterns.hpp"

namespace mc::compiler {
namespace desugaring {
namespace {

core::Role erase_role(typed::Role role) {
    switch (role) {
    case typed::Role::Value: return core::Role::Value;
    case typed::Role::Instance: return core::Role::Instance;
    case typed::Role::Selector: return core::Role::Selector;
    }
    broken_invariant("a binding has no known role");
}

}  // namespace

core::Inlining erase_inlining(typed::Inlining inlining) {
    switch (inlining) {
    case typed::Inlining::Default: return core::Inlining::Default;
    case typed::Inlining::Always: return core::Inlining::Always;
    case typed::Inlining::Never: return core::Inlining::Never;
    }
    broken_invariant("a binding has no known inlining");
}

Desugarer::Desugarer(const typed::Module& module, types::Environment& environment, const DesugarOptions& options,
                     Arena& arena, Diagnostics& diagnostics)
    : source_(module),
      environment_(environment),
      options_(options),
      arena_(arena),
      diagnostics_(diagnostics),
      out_(arena),
      erase_(arena),
      module_{module.name, {}} {}

core::Module Desugarer::run() {
    for (const typed::Foreign& foreign : source_.foreigns) {
        switch (foreign.kind) {
        case typed::Foreign::Kind::Primitive: define_primitive(foreign); break;
        case typed::Foreign::Kind::Link: define_link(foreign); break;
        case typed::Foreign::Kind::C: define_c_import(foreign); break;
        }
    }
    for (const typed::Binding* binding : source_.bindings) define(*binding);
    for (const typed::ForeignExport& exported : source_.foreign_exports) define_c_export(exported);
    if (source_.main != nullptr) {
        module_.bindings.push_back(
            {entry_point(source_.name), after_exports(expression(*source_.main)), {}, {}, source_.main->span});
    }
    return std::move(module_);
}

void Desugarer::define(const typed::Binding& binding) {
    if (binding.variable == nullptr) return define_pattern(binding);
    if (!check_lifted(*binding.variable, binding.span, "a top-level binding")) return;
    module_.bindings.push_back({binding.variable->name, right_hand_side(binding), erase_role(binding.role),
                                erase_inlining(binding.inlining), binding.span});
}

void Desugarer::define_pattern(const typed::Binding& binding) {
    const SourceVariables variables = bound_variables(*binding.pattern);
    for (const typed::Variable* variable : variables) {
        if (!check_lifted(*variable, binding.span, "a top-level binding")) return;
        atoms_[variable] = out_.node(core::Global{variable->name}, erase_.type(variable->type));
    }
    const auto share = [&](core::Expression* value) {
        const Name name{source_.name, Symbol("$pattern" + std::to_string(module_.bindings.size())), 0};
        module_.bindings.push_back({name, value, {}, {}, binding.span});
        return out_.node(core::Global{name}, value->type);
    };
    const Expressions values = selectors(*binding.pattern, right_hand_side(binding), binding.span, share);
    for (std::size_t index = 0; index < variables.size(); ++index) {
        module_.bindings.push_back({variables[index]->name, values[index], {}, {}, binding.span});
    }
}

// Keeps the nesting of unboxed tuples, so that patterns can take them apart. An empty one is held as a state token.
core::Expression* Desugarer::fresh_atom(const types::Type* type, Symbol name, bool is_dictionary) {
    const core::Type erased = erase_.type(type);
    if (erased.representation != core::Representation::Multiple) return out_.fresh_local(name, erased, is_dictionary);
    Expressions components;
    for (const types::Type* component : components_of(type)) components.push_back(fresh_atom(component, name));
    if (components.empty()) components.push_back(out_.fresh_local(name, kVoidType));
    return out_.node(core::Results{std::move(components)}, erased);
}

core::Expression* Desugarer::declare(const typed::Variable* variable) {
    return atoms_[variable] = fresh_atom(variable->type, variable->name.text, variable->is_dictionary);
}

const types::DataConstructor* Desugarer::known_constructor(const Name& name) {
    const types::DataConstructor* constructor = environment_.find_constructor(name);
    if (constructor == nullptr) broken_invariant(name.qualified() + " is needed before it is declared");
    return constructor;
}

}  // namespace desugaring

core::Module desugar(const typed::Module& module, types::Environment& environment, const DesugarOptions& options,
                     Arena& arena, Diagnostics& diagnostics) {
    return desugaring::Desugarer(module, environment, options, arena, diagnostics).run();
}

}  // namespace mc::compiler
