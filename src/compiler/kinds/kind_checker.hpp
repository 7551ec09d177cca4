// Checks written types against kinds.
//
// Every type variable has a Name of its own, so one table holds the kinds of them all and there are no scopes.
#pragma once

#include "compiler/kinds/kind.hpp"
#include "compiler/kinds/written_kinds.hpp"
#include "compiler/syntax/type.hpp"

namespace mc::compiler::kinds {

class KindChecker {
public:
    KindChecker(const ast::Module& module, types::Environment& environment, KindTable& table, Diagnostics& diagnostics)
        : written(module, environment, table, diagnostics),
          environment_(environment),
          table_(table),
          diagnostics_(diagnostics) {}

    void check(const ast::Type& type, Kind* expected);
    Kind* infer(const ast::Type& type);
    void check_context(const ast::Context& context);
    void check_application(const ast::Ident& head, const std::vector<ast::Type*>& arguments, Kind* expected);

    void bind(const std::vector<ast::TypeBinder>& binders);
    // `kind of binder 1 -> ... -> result`.
    Kind* abstract(const std::vector<ast::TypeBinder>& binders, Kind* result);

    // Gives a type or class one kind at all its uses, while its group is being inferred.
    void assume(const Name& name, Kind* kind) { monomorphic_[name] = kind; }
    void forget(const Name& name) { monomorphic_.erase(name); }
    Kind* kind_of_constructor(const Name& name);
    Kind* kind_of_variable(const Name& name);
    // Tells the environment the kinds of the variables, where they are known in full.
    void export_variable_kinds();

    WrittenKinds written;

private:
    Kind* apply(const ast::Type& head, Kind* head_kind, const std::vector<ast::Type*>& arguments);
    void check_tuple(const ast::TupleType& tuple, Kind* expected);
    void report_mismatch(const ast::Type& type, Kind* actual, Kind* expected, Unified failure);

    types::Environment& environment_;
    KindTable& table_;
    Diagnostics& diagnostics_;
    std::unordered_map<Name, Kind*> monomorphic_;
};

}  // namespace mc::compiler::kinds
