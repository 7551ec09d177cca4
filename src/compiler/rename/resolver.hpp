// Gives each use of a name its meaning, or says why it has none.
#pragma once

#include "compiler/rename/global_scope.hpp"
#include "compiler/rename/local_scope.hpp"

namespace mc::compiler {

class Resolver {
public:
    Resolver(const ast::Module& module, const RenameEnvironment& environment, Diagnostics& diagnostics)
        : globals(module.name), module_(module), environment_(environment), diagnostics_(diagnostics) {}

    // Each sets the identifier's Name, or reports an error and carries on.
    ast::Fixity value(ast::Ident& use);
    ast::Fixity type_constructor(ast::Ident& use);
    void type_variable(ast::Ident& use);
    // The head of a family's instance. Inside an instance of the class `owner`, any qualifier will do, as for a method.
    const Entity* family(ast::Ident& use, const ast::Ident& owner);
    // Passes over local variables. Null after an error, and for a built-in name.
    const Entity* global(Namespace space, ast::Ident& use);

    // Tells the binding being renamed that it uses this, if it is a top-level variable of the module.
    void note_mention(const Name& name);

    // Gives the binder a fresh Name. It is an error if an entry from `first_sibling` on has its spelling.
    LocalScope::Entry& bind(LocalScope& scope, ast::Ident& binder, std::size_t first_sibling);

    GlobalScope globals;
    LocalScope values;
    LocalScope type_variables;
    std::unordered_map<Name, MentionRecorder> top_level_mentions;
    // The latest variable of each spelling that a `let` or `where` has bound, for hints.
    std::unordered_map<Symbol, Span> local_definitions;

private:
    void report_unbound(Namespace space, const ast::Ident& use);
    void report_ambiguous(Namespace space, const ast::Ident& use, const std::vector<Provision>& meanings);
    bool suggest_changing_import(Namespace space, const ast::Ident& use, Diagnostic& error) const;
    void suggest_new_import(Namespace space, const ast::Ident& use, Diagnostic& error) const;
    void suggest_spelling(Namespace space, const ast::Ident& use, Diagnostic& error);

    const ast::Module& module_;
    const RenameEnvironment& environment_;
    Diagnostics& diagnostics_;
};

// exports.cpp
RenameInterface collect_exports(ast::Module& module, Resolver& resolver, Diagnostics& diagnostics);

}  // namespace mc::compiler
