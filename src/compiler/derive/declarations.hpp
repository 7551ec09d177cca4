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

    // Null for any other sort of type.
    const ast::DataDeclaration* find_data(const Name& name);
    // Whether the module that declares the type lets its constructors out.
    bool has_visible_constructors(const ast::DataDeclaration& data) const;

    // With no synonym at the head, and with a function or tuple type as a constructor applied to its parts.
    ast::TypeSpine expand(const ast::Type& type);

private:
    using Arguments = std::unordered_map<Name, ast::Type*>;

    const ast::SynonymDeclaration* find_synonym(const Name& name);
    ast::TypeSpine prefix_form(const ast::Type& type);
    ast::Type* substitute(ast::Type* type, const Arguments& arguments);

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
