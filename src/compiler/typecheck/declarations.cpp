// Data types and classes.
#include "compiler/typecheck/declarations.hpp"

#include <algorithm>
#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/roles.hpp"

namespace mc::compiler::types {
namespace {

using Sort = TypeConstructor::Sort;

// Null if the field's type has an existential variable, which a selector would let escape.
const Type* selector_type(Environment& environment, const DataConstructor& constructor, const Field& field) {
    TypeVariables universal = free_parts(constructor.result).variables;
    for (const TypeVariable* variable : free_parts(field.type).variables) {
        if (std::find(universal.begin(), universal.end(), variable) == universal.end()) return nullptr;
    }
    return make_forall(environment.arena(), std::move(universal), {},
                       environment.function_type(constructor.result, field.type));
}

// A variable that is only another's kind does not count.
bool has_existentials(const DataConstructor& constructor) {
    Types universal = {constructor.result};
    for (const TypeVariable* variable : constructor.variables) {
        if (variable->own_kind != nullptr) universal.push_back(variable->own_kind);
    }
    const TypeVariables found = free_parts(universal).variables;
    return std::ranges::any_of(constructor.variables,
                               [&](const TypeVariable* variable) { return std::ranges::count(found, variable) == 0; });
}

std::vector<std::uint32_t> positions_among(const std::vector<ast::Ident>& variables, const TypeVariables& parameters) {
    std::vector<std::uint32_t> positions;
    for (const ast::Ident& variable : variables) {
        for (std::uint32_t position = 0; position < parameters.size(); ++position) {
            if (parameters[position]->name == variable.name) positions.push_back(position);
        }
    }
    return positions;
}

}  // namespace

std::vector<DeclaredInstance> Declarations::declare(const ast::Module& module) {
    // A written kind may mention any of these.
    for (const auto& synonym : module.synonyms) {
        TypeConstructor& declared = environment_.declare_type(synonym.name.name);
        declared.sort = Sort::Synonym;
        declared.expansion = nullptr;
    }
    const auto declare_head = [&](const auto& declaration, Sort sort) {
        TypeConstructor& constructor = environment_.declare_type(declaration.name.name);
        constructor.sort = sort;
        constructor.constructors.clear();  // A boot file may have declared some.
        if constexpr (requires { declaration.kind_variables; })
            constructor.kind_variables = source_.bind(declaration.kind_variables);
        constructor.parameters = source_.bind(declaration.parameters);
        interface_.type_constructors.push_back(&constructor);
    };
    // An associated family shares Names with its class, and the class's meanings of them must be the last.
    for (const auto& family : module.families) {
        declare_head(family, family.is_data ? Sort::DataFamily : Sort::TypeFamily);
        declare_family(family, module);
    }
    for (const auto& data : module.data_types) declare_head(data, data.is_newtype ? Sort::Newtype : Sort::Data);
    for (const auto& type_class : module.classes) {
        declare_head(type_class, Sort::Class);
        environment_.declare_class(type_class.name.name);
    }
    source_.declare_synonyms(module.synonyms);
    for (const auto& synonym : module.synonyms) {
        interface_.type_constructors.push_back(environment_.find_type(synonym.name.name));
    }
    for (const auto& data : module.data_types) {
        if (data.instance_head != nullptr) declare_data_instance(data);
    }
    if (reporter_.has_errors()) return {};
    for (const auto& data : module.data_types) declare_constructors(data);
    for (const auto& type_class : module.classes) declare_members(type_class);
    for (const auto& type_class : module.classes) reject_superclass_cycle(type_class, module.extensions);
    // These bind the Names of data types' parameters anew, as derived instances do.
    declare_equations(module);
    if (reporter_.has_errors()) return {};
    infer_roles(module, environment_, reporter_);

    std::vector<DeclaredInstance> instances;
    for (const auto& instance : module.instances) instances.push_back(declare_instance(instance, module));
    if (reporter_.has_errors()) return instances;
    for (const DeclaredInstance& declared : instances) supply_associated_types(declared);
    infer_contexts(instances);
    return instances;
}

void Declarations::declare_constructors(const ast::DataDeclaration& data) {
    TypeConstructor& parent = environment_.declare_type(data.name.name);
    for (const ast::ConstructorDeclaration& written : data.constructors) {
        const DataConstructor* added = environment_.add_constructor(parent, convert_constructor(written, parent));
        if (data.is_newtype && (has_existentials(*added) || !added->context.empty())) {
            reporter_.error(written.span, "a newtype's constructor cannot have a context or existential type variables")
                .add_hint("declare " + quote(data.name.spelling()) + " with 'data'");
        }
    }
    declare_fields(data, parent);
}

DataConstructor Declarations::convert_constructor(const ast::ConstructorDeclaration& written,
                                                  const TypeConstructor& parent) {
    DataConstructor constructor;
    constructor.name = written.name.name;
    constructor.variables = source_.bind(written.variables);
    constructor.context = source_.convert_context(written.context);
    for (const ast::FieldDeclaration& field : written.fields) {
        constructor.fields.push_back({source_.convert(*field.type), field.is_strict, field.label.name});
    }
    if (written.result == nullptr) {
        constructor.variables.insert(constructor.variables.begin(), parent.parameters.begin(), parent.parameters.end());
        constructor.result =
            parent.instance_head != nullptr
                ? parent.instance_head
                : make_application(arena_, &parent, Types(parent.parameters.begin(), parent.parameters.end()));
        return constructor;
    }
    constructor.result = source_.convert(*written.result);
    Substitution bindings;
    if (parent.instance_head != nullptr ? !match_type(parent.instance_head, constructor.result, bindings)
                                        : head_constructor(constructor.result) != &parent) {
        reporter_.error(written.result->span,
                        "the constructor " + quote(written.name.spelling()) + " returns type " +
                            TypePrinter().quoted(constructor.result) + " instead of its parent type " +
                            TypePrinter().quoted(parent.instance_head != nullptr ? parent.instance_head : &parent));
    }
    return constructor;
}

void Declarations::declare_fields(const ast::DataDeclaration& data, const TypeConstructor& parent) {
    std::unordered_set<Name> labels;
    for (const DataConstructor* constructor : parent.constructors) {
        for (const Field& field : constructor->fields) {
            if (field.label.text.empty()) continue;
            const Type* type = selector_type(environment_, *constructor, field);
            const Value* earlier = environment_.find_value(field.label);
            if (labels.insert(field.label).second) {
                environment_.add_value(field.label, {type, nullptr, 0, &parent});
                interface_.values.push_back(field.label);
            } else if ((type == nullptr) != (earlier->type == nullptr) ||
                       (type != nullptr && !solver_.try_equal(earlier->type, type))) {
                reporter_.error(data.constructors[constructor->tag].span,
                                "the constructors of " + quote(data.name.spelling()) +
                                    " give different types for the field " +
                                    quote(ast::label_of(field.label.text).view()));
            }
        }
    }
}

void Declarations::declare_members(const ast::ClassDeclaration& declaration) {
    Class& type_class = environment_.declare_class(declaration.name.name);
    const TypeVariables& parameters = type_class.constructor->parameters;
    type_class.superclasses = source_.convert_context(declaration.context);
    type_class.dependencies.clear();  // A boot file may have declared some, and methods.
    type_class.methods.clear();
    for (const ast::FunctionalDependency& dependency : declaration.dependencies) {
        type_class.dependencies.push_back(
            {positions_among(dependency.from, parameters), positions_among(dependency.to, parameters)});
    }
    std::unordered_set<Name> defaulted;
    for (const ast::Binding* binding : declaration.defaults.items)
        defaulted.insert(binding->binders.front().variable.name);
    for (const ast::MethodDeclaration& written : declaration.methods) {
        Method method{written.name.name, source_.convert(*written.type)};
        if (defaulted.contains(method.name)) {
            method.default_type =
                written.default_type != nullptr ? source_.convert(*written.default_type) : method.type;
        }
        type_class.methods.push_back(method);
    }
    environment_.complete_class(environment_.declare_type(declaration.name.name));
}

void Declarations::reject_superclass_cycle(const ast::ClassDeclaration& declaration, Extensions extensions) {
    if (extensions.has(Extension::UndecidableSuperClasses)) return;
    const Class* start = environment_.find_type(declaration.name.name)->type_class;
    std::unordered_set<const Class*> seen;
    for (std::vector<const Class*> pending = {start}; !pending.empty();) {
        const Class* current = pending.back();
        pending.pop_back();
        for (const Type* predicate : current->superclasses) {
            const Class* superclass = class_of(predicate);
            if (superclass == start) {
                reporter_.error(declaration.span, "superclass cycle: the class " + quote(declaration.name.spelling()) +
                                                      " is its own superclass");
                return;
            }
            if (superclass != nullptr && seen.insert(superclass).second) pending.push_back(superclass);
        }
    }
}

}  // namespace mc::compiler::types
