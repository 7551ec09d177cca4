// Data types, classes and instances.
#include "compiler/rename/renamer.hpp"
#include "compiler/rename/spelling.hpp"

namespace mc::compiler {

void Renamer::own_type(ast::Ident& name, const std::string& what) {
    name.name.module = module_.name;
    if (names_.globals.own(Namespace::Type, name.name.text) != nullptr) return;
    diagnostics_.error(name.span,
                       "the " + what + " for " + quote(name.spelling()) + " lacks an accompanying declaration");
}

void Renamer::data_declaration(ast::DataDeclaration& data) {
    // A constructor in GADT syntax does not see the type's parameters.
    for (ast::ConstructorDeclaration& constructor : data.constructors) {
        if (constructor.result != nullptr) constructor_declaration(constructor);
    }
    const Scope scope(names_);
    if (data.instance_head != nullptr) {
        family_arguments(*data.instance_head, data.parameters);
    } else {
        data.kind_variables = bind_parameters(data.parameters);
    }
    if (data.kind != nullptr) kind_annotation(data.kind);
    types(data.context);
    for (ast::ConstructorDeclaration& constructor : data.constructors) {
        if (constructor.result == nullptr) constructor_declaration(constructor);
    }
    for (ast::Deriving& deriving : data.derivings) {
        deriving.variables = quantify([&] {
            if (deriving.via != nullptr) type(deriving.via);
            type(deriving.type_class);
        });
    }
}

void Renamer::constructor_declaration(ast::ConstructorDeclaration& constructor) {
    const auto rename_types = [&] {
        types(constructor.context);
        const ast::Type* written = nullptr;
        ast::Type* renamed = nullptr;
        for (ast::FieldDeclaration& field : constructor.fields) {
            // The fields of `a, b :: t` share a tree, which must be renamed once.
            if (std::exchange(written, field.type) != field.type) {
                renamed = field.type;
                type(renamed);
            }
            field.type = renamed;
        }
        if (constructor.result != nullptr) type(constructor.result);
    };
    const Scope scope(names_);
    constructor.fixity = names_.globals.own(Namespace::Value, constructor.name.name.text)->entity.fixity;
    if (constructor.result != nullptr) return bind_or_quantify(constructor.variables, rename_types);
    bind_type_variables(constructor.variables);
    rename_types();
}

// The variables of a method's written `forall` are in scope in its default.
static void scope_over_defaults(ast::ClassDeclaration& declared) {
    for (ast::Binding* binding : declared.defaults.items) {
        ast::Binder& binder = binding->binders.front();
        for (const auto& method : declared.methods) {
            ast::Type* signature = method.default_type != nullptr ? method.default_type : method.type;
            const auto* forall = signature->try_as<ast::ForallType>();
            if (method.name.name.text == binder.variable.name.text && forall != nullptr && forall->is_explicit)
                binder.signature = signature;
        }
    }
}

void Renamer::class_declaration(ast::ClassDeclaration& declared) {
    name_methods(declared.defaults, names_.globals.own(Namespace::Type, declared.name.name.text)->entity);
    {
        const Scope scope(names_);
        declared.kind_variables = bind_parameters(declared.parameters);
        for (ast::FamilyDeclaration& family : module_.families) {
            if (family.owner.name.text != declared.name.name.text) continue;
            family.owner = declared.name;
            family_declaration(family);
        }
        types(declared.context);
        for (ast::FunctionalDependency& dependency : declared.dependencies) {
            for (ast::Ident& variable : dependency.from) names_.type_variable(variable);
            for (ast::Ident& variable : dependency.to) names_.type_variable(variable);
        }
        method_signatures(declared);
        attach_annotations(declared.defaults, true);
        scope_over_defaults(declared);
    }
    std::vector<ast::TypeBinder> variables = declared.kind_variables;
    variables.insert(variables.end(), declared.parameters.begin(), declared.parameters.end());
    method_bodies(declared.defaults, variables);
}

void Renamer::method_signatures(ast::ClassDeclaration& declared) {
    std::unordered_map<Symbol, std::size_t> positions;
    for (ast::Annotation& annotation : declared.defaults.annotations) {
        if (annotation.type != nullptr) signature(annotation.type);
        if (annotation.kind != ast::AnnotationKind::Signature) continue;
        for (const ast::Ident& name : annotation.names) {
            positions[name.name.text] = declared.methods.size();
            declared.methods.push_back({name, annotation.type});
        }
    }
    for (const ast::Annotation& annotation : declared.defaults.annotations) {
        if (annotation.kind != ast::AnnotationKind::DefaultSignature) continue;
        for (const ast::Ident& name : annotation.names) {
            if (const auto found = positions.find(name.name.text); found != positions.end()) {
                declared.methods[found->second].default_type = annotation.type;
            } else {
                diagnostics_.error(
                    name.span, quote(name.spelling()) + " has a default signature but is not a method of this class");
            }
        }
    }
}

void Renamer::instance_declaration(ast::InstanceDeclaration& instance) {
    const Entity* type_class = names_.global(Namespace::Type, instance.type_class);
    if (type_class != nullptr && type_class->kind == EntityKind::Class) {
        name_methods(instance.methods, *type_class);
    } else if (instance.type_class.name.is_global()) {
        diagnostics_.error(instance.type_class.span,
                           "illegal instance: " + quote(instance.type_class.spelling()) + " is a type, not a class");
    }
    for (const ast::Annotation& annotation : instance.methods.annotations) {
        if (annotation.kind != ast::AnnotationKind::Fixity) continue;
        diagnostics_.error(annotation.names.front().span, "a fixity declaration cannot stand in an instance");
    }
    {
        const Scope scope(names_);
        bind_or_quantify(instance.variables, [&] {
            types(instance.context);
            types(instance.arguments);
            if (instance.via != nullptr) type(instance.via);
        });
        bring_into_scope(instance.variables);
        attach_annotations(instance.methods);
    }
    method_bodies(instance.methods, instance.variables);
}

// A method must be in scope, but under any qualifier, and other names of that spelling do not matter.
void Renamer::name_methods(ast::Bindings& methods, const Entity& type_class) {
    std::unordered_map<Symbol, Span> defined;
    for (ast::Binding* binding : methods.items) {
        ast::Ident& method = binding->binders.front().variable;
        method.name.module = type_class.name.module;
        if (const auto [first, is_new] = defined.try_emplace(method.name.text, method.span); !is_new) {
            diagnostics_.error(first->second, "conflicting definitions for " + quote(method.spelling()))
                .add_hint(method.span, "it is defined again here");
        }
        const Entity* entity = names_.globals.find(Namespace::Value, method.name);
        if (entity != nullptr && entity->kind == EntityKind::Method && entity->parent == type_class.name) continue;

        Diagnostic& error =
            diagnostics_.error(method.span, quote(method.spelling()) + " is not a (visible) method of the class " +
                                                quote(type_class.name.text.view()));
        ClosestSpelling closest(method.name.text);
        for (const Symbol member : type_class.members) {
            closest.consider(member);
            if (member == method.name.text) error.add_hint("import it, with " + type_class.name.text.str() + "(..)");
        }
        closest.add_hint_to(error);
    }
}

void Renamer::method_bodies(ast::Bindings& methods, const std::vector<ast::TypeBinder>& head_variables) {
    const Scope scope(names_);
    if (has_scoped_type_variables()) bring_into_scope(head_variables);
    for (ast::Binding* method : methods.items) binding(*method);
}

}  // namespace mc::compiler
