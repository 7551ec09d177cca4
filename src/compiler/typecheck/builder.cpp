#include "compiler/typecheck/builder.hpp"

#include "compiler/support/diagnostics.hpp"

namespace mc::compiler::types {

const typed::Variable* Builder::dictionary(const Type* predicate) {
    return arena_.make<typed::Variable>(Name::fresh(dictionary_), predicate, true);
}

typed::Expression* Builder::expression(decltype(typed::Expression::node) node, const Type* type, const Span& span) {
    return arena_.make<typed::Expression>(std::move(node), type, span);
}

typed::Expression* Builder::use(const typed::Variable* variable, const Span& span) {
    if (variable->name.is_global()) return expression(typed::Global{variable->name}, variable->type, span);
    return expression(typed::Local{variable}, variable->type, span);
}

typed::Expression* Builder::constructor(const DataConstructor* constructor, const Span& span) {
    return expression(typed::Constructor{constructor}, constructor->type, span);
}

typed::Expression* Builder::apply(typed::Expression* function, Expressions arguments, const Type* type,
                                  const Span& span) {
    return arguments.empty() ? function : expression(typed::Apply{function, std::move(arguments)}, type, span);
}

typed::Expression* Builder::lambda(typed::Lambda::Origin origin, Variables parameters, typed::Expression* body,
                                   const Type* type, const Span& span) {
    return parameters.empty() ? body : expression(typed::Lambda{origin, std::move(parameters), body}, type, span);
}

typed::Expression* Builder::let(typed::BindingGroups groups, typed::Expression* body, const Span& span) {
    return groups.empty() ? body : expression(typed::Let{std::move(groups), body}, body->type, span);
}

typed::Expression* Builder::call(const Name& function, Expressions arguments, const Type* type, const Span& span) {
    typed::Expression* head = global(function, function_type(arguments, type));
    return apply(head, std::move(arguments), type, span);
}

typed::Expression* Builder::address(std::string text) {
    return expression(typed::Literal{typed::Literal::Kind::String, std::move(text)}, known_.address);
}

typed::Expression* Builder::unboxed_int(std::uint32_t value) {
    return expression(typed::Literal{typed::Literal::Kind::Integer, std::to_string(value)}, known_.unboxed_int);
}

typed::Pattern* Builder::pattern(decltype(typed::Pattern::node) node, const Type* type, const Span& span) {
    return arena_.make<typed::Pattern>(std::move(node), type, span);
}

typed::Pattern* Builder::bind(const typed::Variable* variable, const Span& span) {
    return pattern(typed::VariablePattern{variable}, variable->type, span);
}

typed::Pattern* Builder::truth(bool value) {
    if (known_.boolean->constructors.empty()) broken_invariant("a condition is tested before Bool is declared");
    return pattern(typed::ConstructorPattern{known_.boolean->constructors[value ? 1 : 0], {}, {}}, known_.boolean);
}

typed::Clause Builder::clause(Patterns patterns, typed::Expression* body) {
    return {std::move(patterns), {}, {{{}, body}}};
}

typed::Expression* Builder::matcher(const Type* parameter, std::vector<typed::Clause> clauses, const Type* result,
                                    const Span& span) {
    const typed::Variable* argument = temporary(parameter);
    typed::Expression* match = expression(typed::Match{{use(argument)}, std::move(clauses), Symbol("case")}, result, span);
    return lambda(typed::Lambda::Origin::Generated, {argument}, match, environment_.function_type(parameter, result), span);
}

typed::Binding* Builder::binding(const typed::Variable* variable, typed::Expression* value, const Span& span) {
    return arena_.make<typed::Binding>(variable, nullptr, value, typed::Inlining::Default, typed::Role::Value, span);
}

const Type* Builder::function_type(const Expressions& arguments, const Type* result) {
    for (auto argument = arguments.rbegin(); argument != arguments.rend(); ++argument) {
        result = environment_.function_type((*argument)->type, result);
    }
    return result;
}

}  // namespace mc::compiler::types
