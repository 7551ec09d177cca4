// The data types and synonyms that deriving looks into, as syntax, whichever module declares them.
#pragma once

#include "compiler/derive/derive.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler::types {
struct Type;
struct TypeVariable;
struct DataConstructor;
}  // namespace mc::compiler::types

namespace mc::compiler::deriving {

class Declarations {
public:
    Declarations(const ast::Module& module, const ImportedTypes& imported, Arena& arena);

    using Arguments = std::unordered_map<Name, ast::Type*>;

    // The data type or newtype at the head of a type, or the instance of a data family that it matches; otherwise null.
    const ast::DataDeclaration* find_data(const ast::Type& type);
    // Whether it has one parameter, which is of kind `Type`.
    bool is_plain_container(const ast::DataDeclaration& data) const;

    // Extends `bindings` so that the pattern is the type, as far as both have arguments.
    bool match(const ast::Type& pattern, ast::Type& type, Arguments& bindings);
    ast::Type* substitute(ast::Type* type, const Arguments& arguments);
    // The type of a constructor's values.
    ast::Type* result_of(const ast::DataDeclaration& data, const ast::ConstructorDeclaration& constructor);
    // `f a` as `f` and `a`, through synonyms; nulls if it is no application.
    std::pair<ast::Type*, ast::Type*> split_last(const ast::Type& type);
    // Whether the module that declares the type lets its constructors out.
    bool has_visible_constructors(const ast::DataDeclaration& data) const;

    // With no synonym at the head, and with a function or tuple type as a constructor applied to its parts.
    ast::TypeSpine expand(const ast::Type& type);

private:
    const ast::DataDeclaration* find_data(const Name& name);

    const ast::SynonymDeclaration* find_synonym(const Name& name);
    ast::TypeSpine prefix_form(const ast::Type& type);

    const Entity* exported_constructor(const Name& name) const;
    ast::ConstructorDeclaration to_syntax(const types::DataConstructor& constructor);
    ast::Type* to_syntax(const types::Type* type);
    ast::Ident to_syntax(const types::TypeVariable& variable);

    const ast::Module& module_;
    const ImportedTypes& imported_;
    Arena& arena_;
    std::unordered_map<Name, const ast::DataDeclaration*> data_types_;
    std::unordered_map<Name, const ast::SynonymDeclaration*> synonyms_;
    std::unordered_map<const types::TypeVariable*, Name> variables_;
};

}  // namespace mc::compiler::deriving
