// Enters a module's types, classes and instances into the environment, before any expression is looked at.
#pragma once

#include <unordered_set>

#include "compiler/typecheck/source_types.hpp"

namespace mc::compiler::types {

struct DeclaredInstance {
    const ast::InstanceDeclaration* syntax;
    Instance* instance;
    // If it is derived from a newtype's representation or via another type, the constraint whose methods it takes over.
    const Type* borrowed = nullptr;
};

class Declarations {
public:
    Declarations(Environment& environment, const Known& known, Solver& solver, SourceTypes& source, Reporter& reporter,
                 Interface& interface)
        : environment_(environment),
          arena_(environment.arena()),
          known_(known),
          solver_(solver),
          source_(source),
          reporter_(reporter),
          interface_(interface) {}

    // After an error the environment is not fit for checking expressions.
    std::vector<DeclaredInstance> declare(const ast::Module& module);

private:
    // declarations.cpp
    void declare_constructors(const ast::DataDeclaration& data);
    DataConstructor convert_constructor(const ast::ConstructorDeclaration& written, const TypeConstructor& parent);
    void declare_fields(const ast::DataDeclaration& data, const TypeConstructor& parent);
    void declare_members(const ast::ClassDeclaration& declaration);
    void reject_superclass_cycle(const ast::ClassDeclaration& declaration, Extensions extensions);

    // family_declarations.cpp
    void declare_family(const ast::FamilyDeclaration& written, const ast::Module& module);
    void declare_equations(const ast::Module& module);
    const Equation* convert_equation(const ast::Equation& written);
    void add_equation(const Equation* equation);
    void declare_data_instance(const ast::DataDeclaration& data);
    void supply_associated_types(const DeclaredInstance& declared);
    void reject_families(const Types& arguments, const Span& span);

    // instance_heads.cpp
    DeclaredInstance declare_instance(const ast::InstanceDeclaration& written, const ast::Module& module);
    Name instance_name(const Instance& instance, Symbol module);
    void reject_clashes(const Instance& instance);
    const Type* borrowed_constraint(const Instance& instance);

    // derived_contexts.cpp
    void infer_contexts(const std::vector<DeclaredInstance>& instances);
    Types needs_of(const DeclaredInstance& declared);
    bool extend_context(Instance& instance, const Types& needs);

    Environment& environment_;
    Arena& arena_;
    const Known& known_;
    Solver& solver_;
    SourceTypes& source_;
    Reporter& reporter_;
    Interface& interface_;
    std::unordered_set<Symbol> instance_names_;
};

// The constraint that the instance proves.
inline const Type* head_predicate(Arena& arena, const Instance& instance) {
    return make_application(arena, instance.type_class->constructor, instance.arguments);
}

// That of the function which makes its dictionary.
inline const Type* type_of_instance(Arena& arena, const Instance& instance) {
    return make_forall(arena, instance.variables, instance.context, head_predicate(arena, instance));
}

}  // namespace mc::compiler::types
