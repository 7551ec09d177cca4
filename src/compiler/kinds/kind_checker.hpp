// Checks written types against kinds.
//
// Every type variable has a Name of its own, so one table holds the kinds of them all and there are no scopes.
#pragma once

#include "compiler/kinds/kind.hpp"
#include "compiler/syntax/type.hpp"

namespace mc::compiler::kinds {

class KindChecker {
public:
    KindChecker(const KindEnvironment& environment, KindTable& table, Diagnostics& diagnostics)
        : environment_(environment), table_(table), diagnostics_(diagnostics) {}

    void check(const ast::Type& type, Kind* expected);
    Kind* infer(const ast::Type& type);
    void check_context(const ast::Context& context);
    void check_application(const ast::Ident& head, const std::vector<ast::Type*>& arguments, Kind* expected);

    void bind(const std::vector<ast::TypeBinder>& binders);
    // `kind of binder 1 -> ... -> result`.
    Kind* abstract(const std::vector<ast::TypeBinder>& binders, Kind* result);
    // The kind that an annotation spells.
    Kind* written_kind(const ast::Type& annotation);

    // Gives a type or class one kind at all its uses, while its group is being inferred.
    void assume(const Name& name, Kind* kind) { monomorphic_[name] = kind; }
    void forget(const Name& name) { monomorphic_.erase(name); }
    Kind* kind_of_constructor(const Name& name);

private:
    Kind* kind_of_variable(const Name& name);
    Kind* built_in_kind(const Name& name);
    Kind* apply(const ast::Type& head, Kind* head_kind, const std::vector<ast::Type*>& arguments);
    void check_tuple(const ast::TupleType& tuple, Kind* expected);
    void report_mismatch(const ast::Type& type, Kind* actual, Kind* expected, Unified failure);

    const KindEnvironment& environment_;
    KindTable& table_;
    Diagnostics& diagnostics_;
    std::unordered_map<Name, Kind*> monomorphic_;
};

}  // namespace mc::compiler::kinds
