// Makes the nodes of the typed tree.
#pragma once

#include "compiler/typecheck/known.hpp"
#include "compiler/typecheck/typed.hpp"

namespace mc::compiler::types {

using Expressions = std::vector<typed::Expression*>;
using Patterns = std::vector<typed::Pattern*>;
using Variables = std::vector<const typed::Variable*>;

class Builder {
public:
    Builder(Arena& arena, Environment& environment, const Known& known)
        : arena_(arena), environment_(environment), known_(known) {}

    typed::Variable* variable(const Name& name, const Type* type) { return arena_.make<typed::Variable>(name, type); }
    typed::Variable* temporary(const Type* type) { return variable(Name::fresh(temporary_), type); }
    const typed::Variable* dictionary(const Type* predicate);

    typed::Expression* expression(decltype(typed::Expression::node) node, const Type* type, const Span& span = {});
    typed::Expression* use(const typed::Variable* variable, const Span& span = {});
    typed::Expression* global(const Name& name, const Type* type) { return expression(typed::Global{name}, type); }
    typed::Expression* constructor(const DataConstructor* constructor, const Span& span = {});
    // These give back the function or body itself if there are no arguments, parameters or groups.
    typed::Expression* apply(typed::Expression* function, Expressions arguments, const Type* type,
                             const Span& span = {});
    typed::Expression* lambda(typed::Lambda::Origin origin, Variables parameters, typed::Expression* body,
                              const Type* type, const Span& span = {});
    typed::Expression* let(typed::BindingGroups groups, typed::Expression* body, const Span& span = {});
    // Applies a top-level function.
    typed::Expression* call(const Name& function, Expressions arguments, const Type* type, const Span& span = {});
    typed::Expression* address(std::string text);
    typed::Expression* unboxed_int(std::uint32_t value);

    typed::Pattern* pattern(decltype(typed::Pattern::node) node, const Type* type, const Span& span = {});
    typed::Pattern* bind(const typed::Variable* variable, const Span& span = {});
    typed::Pattern* wildcard(const Type* type) { return pattern(typed::WildcardPattern{}, type); }
    typed::Pattern* truth(bool value);

    static typed::Clause clause(Patterns patterns, typed::Expression* body);
    typed::Expression* match(Expressions scrutinees, std::vector<typed::Clause> clauses, std::string_view description,
                             const Type* type, const Span& span);
    // A generated function of one parameter, which the clauses take apart.
    typed::Expression* matcher(const Type* parameter, std::vector<typed::Clause> clauses, const Type* result,
                               const Span& span = {});

    typed::Binding* binding(const typed::Variable* variable, typed::Expression* value, const Span& span = {});

    // Adds a binding of the value to `groups`, and gives its variable.
    typed::Expression* share(typed::Expression* value, typed::BindingGroups& groups);

    // The type of a function from these expressions to `result`.
    const Type* function_type(const Expressions& arguments, const Type* result);

private:
    Arena& arena_;
    Environment& environment_;
    const Known& known_;
    Symbol temporary_{"value"};
    Symbol dictionary_{"dictionary"};
};

// From left to right.
Variables bound_variables(const typed::Binding& binding);

}  // namespace mc::compiler::types
