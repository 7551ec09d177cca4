// Reads a written type as the kind that it spells.
#pragma once

#include "compiler/kinds/kind.hpp"
#include "compiler/support/diagnostics.hpp"
#include "compiler/syntax/module.hpp"

namespace mc::compiler::kinds {

// A kind variable is an unknown, so it may turn out to be one kind only. A type family in a kind is an unknown too.
class WrittenKinds {
public:
    WrittenKinds(const ast::Module& module, types::Environment& environment, KindTable& table,
                 Diagnostics& diagnostics);

    Kind* of_annotation(const ast::Type& annotation) { return convert(annotation, variables_, 0); }
    // With unknowns of its own for the variables.
    Kind* of_signature(const ast::Type& signature);
    // The type of one of the module's own constructors; null if it has no such constructor.
    Kind* of_constructor(const Name& constructor);

private:
    using Variables = std::unordered_map<Name, Kind*>;

    // `depth` counts the declarations that were entered on the way from an annotation.
    Kind* convert(const ast::Type& type, Variables& variables, int depth);
    Kind* convert_application(const ast::Ident& head, std::vector<Kind*> arguments, int depth);

    const ast::Module& module_;
    types::Environment& environment_;
    KindTable& table_;
    Diagnostics& diagnostics_;
    Variables variables_;
    std::unordered_map<Name, const ast::SynonymDeclaration*> synonyms_;
};

}  // namespace mc::compiler::kinds
