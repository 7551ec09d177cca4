#include "compiler/typecheck/builder.hpp"

#include "compiler/support/diagnostics.hpp"

namespace mc::compiler::types {
namespace {

void add_bound_variables(const typed::Pattern* pattern, Variables& variables) {
    const auto add_parts = [&]<class Node>(const Node& node) {
        if constexpr (std::is_same_v<Node, typed::VariablePattern>) variables.push_back(node.variable);
        if constexpr (requires { node.inner; }) add_bound_variables(node.inner, variables);
        if constexpr (std::is_same_v<Node, typed::ConstructorPattern>) {
            for (const typed::Pattern* field : node.fields) add_bound_variables(field, variables);
        }
    };
    if (pattern != nullptr) std::visit(add_parts, pattern->node);
}

}  // namespace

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

typed::Expression* Builder::match(Expressions scrutinees, std::vector<typed::Clause> clauses,
                                  std::string_view description, const Type* type, const Span& span) {
    return expression(typed::Match{std::move(scrutinees), std::move(clauses), Symbol(description)}, type, span);
}

typed::Expression* Builder::matcher(const Type* parameter, std::vector<typed::Clause> clauses, const Type* result,
                                    const Span& span) {
    const typed::Variable* argument = temporary(parameter);
    typed::Expression* body = match({use(argument)}, std::move(clauses), "case", result, span);
    return lambda(typed::Lambda::Origin::Generated, {argument}, body, environment_.function_type(parameter, result),
                  span);
}

typed::Binding* Builder::binding(const typed::Variable* variable, typed::Expression* value, const Span& span) {
    return arena_.make<typed::Binding>(variable, nullptr, value, typed::Inlining::Default, typed::Role::Value, span);
}

typed::Expression* Builder::share(typed::Expression* value, typed::BindingGroups& groups) {
    const typed::Variable* shared = temporary(value->type);
    groups.push_back({{binding(shared, value, value->span)}, false});
    return use(shared, value->span);
}

Variables bound_variables(const typed::Binding& binding) {
    if (binding.variable != nullptr) return {binding.variable};
    Variables variables;
    add_bound_variables(binding.pattern, variables);
    return variables;
}

const Type* Builder::function_type(const Expressions& arguments, const Type* result) {
    for (auto argument = arguments.rbegin(); argument != arguments.rend(); ++argument) {
        result = environment_.function_type((*argument)->type, result);
    }
    return result;
}

}  // namespace mc::compiler::types
