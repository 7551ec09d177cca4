// Type and data families, and their instances.
#include "compiler/rename/renamer.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {

// Inside a class, the class's variables are in scope, and a parameter of the same spelling is that variable.
void Renamer::family_declaration(ast::FamilyDeclaration& family) {
    {
        const Scope scope(names_);
        const std::size_t first_sibling = names_.type_variables.size();
        for (ast::TypeBinder& binder : family.parameters) {
            if (binder.kind != nullptr) kind_annotation(binder.kind);
            const LocalScope::Entry* outer = names_.type_variables.find(binder.variable.name.text);
            if (outer != nullptr && names_.type_variables.find(binder.variable.name.text, first_sibling) == nullptr) {
                binder.variable.name = outer->binder.name;
            } else {
                names_.bind(names_.type_variables, binder.variable, first_sibling);
            }
        }
        if (family.kind != nullptr) kind_annotation(family.kind);
        for (ast::Ident& variable : family.determined) names_.type_variable(variable);
    }
    for (ast::Equation& each : family.equations) {
        equation(each);
        const ast::Ident& head = ast::head_name(*each.left);
        if (head.name.is_global() && head.name != family.name.name) {
            diagnostics_.error(head.span, "only " + quote(family.name.spelling()) + " can be defined here");
        }
    }
}

void Renamer::equation(ast::Equation& equation) {
    const Scope scope(names_);
    names_.family(ast::head_name(*equation.left), equation.owner);
    family_arguments(*equation.left, equation.variables);
    type(equation.right);
}

// The variables stay in scope until the caller's Scope ends. Each `_` becomes one more.
void Renamer::family_arguments(ast::Type& application, std::vector<ast::TypeBinder>& variables) {
    const ast::Ident& head = ast::head_name(application);
    const Entity* family = names_.globals.find(Namespace::Type, head.name);
    if (family != nullptr && family->kind != EntityKind::Family) {
        diagnostics_.error(head.span, "illegal instance: " + quote(head.spelling()) + " is not a family");
    }
    std::vector<ast::Type**> slots;
    for (ast::Type* rest = &application; rest->kind == ast::TypeKind::Application;
         rest = rest->as<ast::ApplicationType>().function) {
        slots.insert(slots.begin(), &rest->as<ast::ApplicationType>().argument);
    }
    bind_type_variables(variables);
    wildcards_ = Wildcards::AreVariables;
    const std::vector<ast::TypeBinder> implicit = quantify([&] {
        for (ast::Type** slot : slots) type(*slot);
    });
    wildcards_ = Wildcards::Refused;
    bring_into_scope(implicit);
    variables.insert(variables.end(), implicit.begin(), implicit.end());
}

}  // namespace mc::compiler
