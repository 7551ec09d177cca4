// Turns types as written into the checker's own, expanding synonyms on the way.
#pragma once

#include "compiler/syntax/module.hpp"
#include "compiler/typecheck/solver.hpp"

namespace mc::compiler::types {

class SourceTypes {
public:
    SourceTypes(Environment& environment, Solver& solver, Reporter& reporter)
        : environment_(environment), arena_(environment.arena()), solver_(solver), reporter_(reporter) {}

    const Type* convert(const ast::Type& type);
    Types convert(const std::vector<ast::Type*>& types);
    // One predicate for each dictionary: tuples and synonyms of constraints are taken apart.
    Types convert_context(const ast::Context& context);

    // Makes a variable for each binder, which later conversions use for its name.
    TypeVariables bind(const std::vector<ast::TypeBinder>& binders);

    // No name shadows another, so a meaning never has to be taken back.
    void bind(const Name& name, const Type* type) { variables_[name] = type; }

    // Synonyms may be used before they are declared, so each is expanded when it is first needed.
    void declare_synonyms(const std::vector<ast::SynonymDeclaration>& synonyms);

private:
    struct PendingSynonym {
        const ast::SynonymDeclaration* declaration;
        bool is_being_expanded = false;
    };

    const Type* convert_application(const ast::Type& type);
    const Type* apply(const TypeConstructor& constructor, const Types& arguments, const Span& span);
    const Type* partial_synonym(const ast::Type& type);
    const Type* expand_partial_synonyms(const Type* type, const Span& span);
    const Type* apply_synonym(const TypeConstructor& synonym, const Types& arguments);
    const Type* expansion_of(const TypeConstructor& synonym);
    const Type* convert_argument(const ast::Type& type);
    const Type* kind_of(const ast::TypeBinder& binder);

    Environment& environment_;
    Arena& arena_;
    Solver& solver_;
    Reporter& reporter_;
    std::unordered_map<Name, const Type*> variables_;
    std::unordered_map<const TypeConstructor*, PendingSynonym> pending_;
};

}  // namespace mc::compiler::types
