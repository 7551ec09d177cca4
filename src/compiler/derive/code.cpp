#include "compiler/derive/code.hpp"

#include "compiler/syntax/builtin_names.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler::deriving {

Names Code::fresh(std::string_view text, std::size_t count) {
    Names names;
    while (names.size() < count) names.push_back(fresh(std::string(text) + std::to_string(names.size() + 1)));
    return names;
}

ast::Expression* Code::use(const Name& name) {
    const ast::Ident ident{span_, name};
    if (name.text.view().starts_with('(') || name == ast::list_name()) {
        return ast::make<ast::Constructor>(arena_, span_, ident);
    }
    return ast::make_name(arena_, ident);
}

Expressions Code::use(const Names& names) {
    Expressions uses;
    for (const Name& name : names) uses.push_back(use(name));
    return uses;
}

ast::Expression* Code::apply(ast::Expression* function, const Expressions& arguments) {
    for (ast::Expression* argument : arguments)
        function = ast::make<ast::Application>(arena_, span_, function, argument);
    return function;
}

ast::Expression* Code::lambda(const Patterns& parameters, ast::Expression* body) {
    return parameters.empty() ? body : ast::make<ast::Lambda>(arena_, span_, parameters, body);
}

ast::Expression* Code::match(ast::Expression* scrutinee, std::vector<ast::Clause> alternatives) {
    return ast::make<ast::Case>(arena_, span_, scrutinee, std::move(alternatives));
}

ast::Expression* Code::branch(ast::Expression* condition, ast::Expression* if_true, ast::Expression* if_false) {
    return ast::make<ast::If>(arena_, span_, condition, if_true, if_false);
}

ast::Expression* Code::pair(ast::Expression* first, ast::Expression* second) {
    return ast::make<ast::Tuple>(arena_, span_, Expressions{first, second});
}

ast::Expression* Code::list(const Expressions& elements) {
    return elements.empty() ? use(ast::list_name()) : ast::make<ast::List>(arena_, span_, elements);
}

ast::Expression* Code::comprehension(ast::Expression* element, const Names& variables, const Expressions& sources) {
    std::vector<ast::Statement> generators;
    for (std::size_t index = 0; index < variables.size(); ++index) {
        generators.push_back({ast::StatementKind::Bind, span_, sources[index], bind(variables[index])});
    }
    return ast::make<ast::Comprehension>(arena_, span_, element, std::move(generators));
}

ast::Expression* Code::literal(ast::LiteralKind kind, const std::string& text) {
    return ast::make<ast::LiteralExpression>(arena_, span_, ast::Literal{kind, text});
}

ast::Expression* Code::unboxed_int(std::size_t value) {
    return literal(ast::LiteralKind::UnboxedInt, std::to_string(value));
}

ast::Expression* Code::string(const std::string& text) {
    return call(known.unpack_literal, {literal(ast::LiteralKind::UnboxedString, text)});
}

ast::Expression* Code::prepend(const std::string& text, ast::Expression* rest) {
    if (text.empty()) return rest;
    if (text.size() > 1) return call(known.append_literal, {literal(ast::LiteralKind::UnboxedString, text), rest});
    const ast::Literal character{ast::LiteralKind::Character, {}, 0, static_cast<char32_t>(text.front())};
    return call(ast::cons_name(), {ast::make<ast::LiteralExpression>(arena_, span_, character), rest});
}

ast::Expression* Code::test(const Name& comparison, ast::Expression* left, ast::Expression* right) {
    return call(known.is_true, {call(comparison, {left, right})});
}

ast::Expression* Code::all_of(const Expressions& conditions) {
    if (conditions.empty()) return use(known.true_value);
    ast::Expression* rest = conditions.back();
    for (std::size_t left = conditions.size() - 1; left > 0; --left) {
        rest = branch(conditions[left - 1], rest, use(known.false_value));
    }
    return rest;
}

ast::Pattern* Code::anything() { return ast::make<ast::WildcardPattern>(arena_, span_); }

ast::Pattern* Code::bind(const Name& variable) {
    return ast::make<ast::VariablePattern>(arena_, span_, ast::Ident{span_, variable});
}

Patterns Code::bind(const Names& variables) {
    Patterns patterns;
    for (const Name& variable : variables) patterns.push_back(bind(variable));
    return patterns;
}

ast::Pattern* Code::is(const Name& constructor, const Patterns& arguments) {
    return ast::make<ast::ConstructorPattern>(arena_, span_, ast::Ident{span_, constructor}, arguments);
}

ast::Pattern* Code::is_unboxed_int(std::size_t value) {
    return ast::make<ast::LiteralPattern>(arena_, span_,
                                          ast::Literal{ast::LiteralKind::UnboxedInt, std::to_string(value)});
}

ast::Pattern* Code::is_pair(ast::Pattern* first, ast::Pattern* second) {
    return ast::make<ast::TuplePattern>(arena_, span_, Patterns{first, second});
}

ast::Type* Code::type(const Name& head, const std::vector<ast::Type*>& arguments) {
    return ast::make_type(arena_, {span_, head}, arguments);
}

ast::Clause Code::clause(const Patterns& patterns, ast::Expression* body) const {
    return {span_, patterns, {{{span_, {}, body}}}};
}

ast::Binding* Code::define(const Name& method, std::vector<ast::Clause> clauses) {
    return arena_.make<ast::Binding>(span_, std::vector<ast::Binder>{{{span_, method}}}, std::move(clauses));
}

}  // namespace mc::compiler::deriving
