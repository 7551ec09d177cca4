// The generators of the classes that the compiler can derive by itself.
#pragma once

#include "compiler/derive/code.hpp"
#include "compiler/derive/declarations.hpp"

namespace mc::compiler::deriving {

using Constructor = ast::ConstructorDeclaration;

// One instance in the making.
struct Derivation {
    const Name& type_class;
    const ast::DataDeclaration& data;
    Declarations& declarations;
    Code& code;
    ast::InstanceDeclaration& instance;
    ast::Module& module;  // For what the instance needs beside it.
    std::vector<ast::Binding*> methods = {};
    std::string obstacle = {};  // Why the class cannot be derived; empty if it can.

    Name method(std::string_view text) const { return method_of(type_class, text); }

    void define(std::string_view text, std::vector<ast::Clause> clauses) {
        methods.push_back(code.define(method(text), std::move(clauses)));
    }

    void define(std::string_view text, const Patterns& parameters, ast::Expression* body) {
        define(text, {code.clause(parameters, body)});
    }

    // It has constructors, and none has a field.
    bool is_enumeration() const;
    // The value of a field; that of an unlifted field is put in its box, whose instances then serve.
    ast::Expression* lifted(const ast::FieldDeclaration& field, const Name& variable) const;
    // What follows a literal of the field's type: `#`, `##` or nothing.
    std::string literal_suffix(const ast::FieldDeclaration& field) const;
};

void derive_eq(Derivation& derivation);
void derive_ord(Derivation& derivation);
void derive_show(Derivation& derivation);
void derive_read(Derivation& derivation);
void derive_enum(Derivation& derivation);
void derive_bounded(Derivation& derivation);
void derive_ix(Derivation& derivation);
void derive_functor(Derivation& derivation);
void derive_foldable(Derivation& derivation);
void derive_traversable(Derivation& derivation);
void derive_normal_form(Derivation& derivation);
void derive_generic(Derivation& derivation);
void derive_data(Derivation& derivation);
void derive_lift(Derivation& derivation);

}  // namespace mc::compiler::deriving
