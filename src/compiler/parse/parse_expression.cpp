// Operators, applications and the expressions that need no keyword.
#include "compiler/parse/parser.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {

using enum TokenKind;

ast::Expression* Parser::expression() {
    const Span start = here();
    return rest_of_expression(start, operator_expression());
}

ast::Expression* Parser::rest_of_expression(const Span& start, ast::Expression* expression) {
    if (at(ArrowTail)) return arrow_application(start, expression);
    return accept(DoubleColon) ? make<ast::Typed>(start, expression, type()) : expression;
}

// If `section_operator` is given, it receives an operator that has a `)` in place of its right operand.
ast::Expression* Parser::operator_expression(std::optional<ast::Ident>* section_operator) {
    const Nesting nesting(*this);
    const Span start = here();
    ast::OperatorChain<ast::Expression> chain;
    while (true) {
        const Span negation = at_word("-") ? stream_.advance().span : Span();
        const Span operand_start = here();
        ast::Expression* operand = application();
        if (chain.links.empty() && negation == Span() && !at_operator()) return operand;
        chain.links.push_back({operand, since(operand_start), negation});
        if (!at_operator()) break;
        const ast::Ident name = take_operator();
        if (section_operator != nullptr && at(CloseParenthesis)) {
            *section_operator = name;
            break;
        }
        chain.operators.push_back(name);
        check_chain_length(chain.operators.size());
    }
    const Span span = start.to(chain.links.back().span);
    return ast::make<ast::Operators>(arena_, span, std::move(chain));
}

ast::Expression* Parser::application() {
    const Span start = here();
    if (at_control() && !extensions_.has(Extension::BlockArguments)) return control();
    ast::Expression* result = at_control() ? control() : atom_with_fields();
    for (std::size_t count = 0;; ++count) {
        check_chain_length(count);
        if (at_atom()) {
            result = make<ast::Application>(start, result, atom_with_fields());
        } else if (at_control()) {
            if (!extensions_.has(Extension::BlockArguments)) reject_block_argument();
            result = make<ast::Application>(start, result, control());
        } else if (at(At) && stream_.token().is_prefix) {
            stream_.advance();
            note_use_of(Extension::TypeApplications);
            result = make<ast::TypeApplication>(start, result, atomic_type());
        } else {
            return result;
        }
    }
}

void Parser::reject_block_argument() {
    Diagnostic error = stream_.unexpected("");
    if (stream_.token().starts_line) error.add_hint("this line is indented as a continuation of the one above");
    error.add_hint("as an argument, this needs parentheses, a '$' before it, or {-# LANGUAGE BlockArguments #-}");
    control();  // An error within it is the likelier cause.
    throw SyntaxError{std::move(error)};
}

bool Parser::at_atom() const {
    return at(Variable) || at(Constructor) || at(Literal) || at(OpenParenthesis) || at(OpenUnboxed) ||
           at(OpenBracket) || at(Underscore) || at(Tick) || at(Quote) || at(OpenForm);
}

ast::Expression* Parser::atom_with_fields() {
    const Span start = here();
    ast::Expression* result = atom();
    for (std::size_t count = 0; at(OpenBrace); ++count) {
        check_chain_length(count);
        std::vector<ast::RecordField<ast::Expression>> fields;
        const bool has_wildcard = record_fields(fields, [&] { return expression(); });
        if (const auto* named = result->try_as<ast::Constructor>()) {
            result = make<ast::RecordConstruction>(start, named->constructor, std::move(fields), has_wildcard);
        } else if (has_wildcard || fields.empty()) {
            syntax_error(since(start), "a record update must name each field that it sets, and one at least");
        } else {
            result = make<ast::RecordUpdate>(start, result, std::move(fields));
        }
    }
    return result;
}

ast::Expression* Parser::atom() {
    const Span start = here();
    if (at(Variable) && stream_.token().text.view().starts_with('#')) {
        ast::Type* label = ast::make_type(arena_, {start, ast::symbol_name(stream_.advance().text.view().substr(1))});
        return make<ast::TypeApplication>(start, library_value("GHC.OverloadedLabels", "fromLabel", start), label);
    }
    if (at_variable() || at_constructor()) return ast::make_name(arena_, take_name());
    if (at(Tick)) return quoted_name();
    if (at(Quote)) return quotation();
    if (at(OpenForm)) return arrow_form();
    if (at(Literal)) return make<ast::LiteralExpression>(start, *stream_.advance().literal);
    // `rename` reports the hole, with the module's other errors.
    if (at(Underscore)) return make<ast::Variable>(start, take_ident());
    if (const auto builtin = accept_builtin_constructor()) return ast::make_name(arena_, *builtin);
    if (at(OpenParenthesis)) return parenthesised();
    if (at(OpenBracket)) return list();
    if (!accept(OpenUnboxed)) fail_expecting("an expression");
    const std::size_t position = accept_sum_bars();
    ast::Expression* first = position == 0 && at(Comma) ? nullptr : expression();
    return position > 0 || at_sum_bar() ? rest_of_sum(start, position, first)
                                        : rest_of_tuple(start, first, CloseUnboxed);
}

ast::Expression* Parser::parenthesised() {
    const Span start = stream_.advance().span;
    if (at(Comma)) return rest_of_tuple(start, nullptr, CloseParenthesis);
    if (at_operator() && !at_word("-")) {
        ast::Expression* function = ast::make_name(arena_, take_operator());
        ast::Expression* operand = operator_expression();
        expect_closing(CloseParenthesis, start);
        return make<ast::RightSection>(start, function, operand);
    }
    const Span inner_start = here();
    std::optional<ast::Ident> section_operator;
    ast::Expression* inner = operator_expression(&section_operator);
    if (section_operator) {
        expect(CloseParenthesis);
        return make<ast::LeftSection>(start, ast::make_name(arena_, *section_operator), inner);
    }
    inner = rest_of_expression(inner_start, inner);
    if (at(Comma)) return rest_of_tuple(start, inner, CloseParenthesis);
    expect_closing(CloseParenthesis, start);
    if (auto* operators = inner->try_as<ast::Operators>()) operators->chain.is_parenthesised = true;
    return inner;
}

ast::Expression* Parser::rest_of_tuple(const Span& start, ast::Expression* first, TokenKind closing) {
    std::vector<ast::Expression*> elements = {first};
    while (accept(Comma)) elements.push_back(at(Comma) || at(closing) ? nullptr : expression());
    expect_closing(closing, start);
    check_tuple_size(elements.size(), start);
    return make<ast::Tuple>(start, std::move(elements), closing == CloseUnboxed);
}

// A list of elements, a range or a comprehension.
ast::Expression* Parser::list() {
    const Span start = stream_.advance().span;
    std::vector<ast::Expression*> elements = {expression()};
    if (accept(Bar)) {
        std::vector<ast::Statement> statements = comprehension_qualifiers();
        std::vector<std::vector<ast::Statement>> parallel;
        while (at(Bar)) {
            require(Extension::ParallelListComp, stream_.advance().span, "a second '|' in a list comprehension");
            check_chain_length(parallel.size());
            parallel.push_back(comprehension_qualifiers());
        }
        expect_closing(CloseBracket, start);
        return make<ast::Comprehension>(start, elements.front(), std::move(statements), std::move(parallel));
    }
    while (accept(Comma)) elements.push_back(expression());
    if (elements.size() <= 2 && accept(DotDot)) {
        ast::Expression* to = at(CloseBracket) ? nullptr : expression();
        expect_closing(CloseBracket, start);
        return make<ast::Range>(start, elements.front(), elements.size() == 2 ? elements.back() : nullptr, to);
    }
    expect_closing(CloseBracket, start);
    return make<ast::List>(start, std::move(elements));
}

}  // namespace mc::compiler
