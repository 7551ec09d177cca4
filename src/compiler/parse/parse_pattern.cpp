// Patterns.
#include "compiler/parse/parser.hpp"

namespace mc::compiler {

using enum TokenKind;

ast::Pattern* Parser::pattern() {
    const Span start = here();
    const Token& amount = stream_.ahead(2);
    if (at(Variable) && stream_.ahead(1).is("+") && amount.kind == Literal &&
        amount.literal->kind == ast::LiteralKind::Integer) {
        require(Extension::NPlusKPatterns, start.to(amount.span), "parse error in a pattern: n+k");
        const ast::Ident variable = variable_binder();
        accept_word("+");
        if (!accept(Literal)) fail_expecting("a number");
        return make<ast::NPlusKPattern>(start, variable, *amount.literal);
    }
    ast::Pattern* result = operator_pattern();
    if (at_operator() || at_atom()) {
        syntax_error(start.to(here()), "parse error in a pattern: only a constructor can be applied here",
                     stream_.token().is("#") ? "a name can end in '#' only with {-# LANGUAGE MagicHash #-}" : "");
    }
    return result;
}

ast::Pattern* Parser::accept_pattern_signature(const Span& start, ast::Pattern* pattern) {
    if (!accept(DoubleColon)) return pattern;
    note_use_of(Extension::ScopedTypeVariables);
    return make<ast::TypedPattern>(start, pattern, type());
}

// Between brackets or commas, where a view or a signature may stand.
ast::Pattern* Parser::bracketed_pattern() {
    const Span start = here();
    const TokenKind next = stream_.kind_ahead(stream_.find_reserved());
    const bool is_view = next == RightArrow || next == Backslash || next == If || next == Case || next == Let;
    if (!is_view) return accept_pattern_signature(start, pattern());
    const Nesting nesting(*this);
    require(Extension::ViewPatterns, start, "a view pattern");
    ast::Expression* function = expression();
    expect(RightArrow);
    return make<ast::ViewPattern>(start, function, bracketed_pattern());
}

ast::Pattern* Parser::operator_pattern() {
    const Span start = here();
    ast::Pattern* first = applied_pattern();
    if (!at_constructor_operator()) return first;
    ast::OperatorChain<ast::Pattern> chain{{{first, since(start), {}}}, {}};
    while (at_constructor_operator()) {
        chain.operators.push_back(take_operator());
        check_chain_length(chain.operators.size());
        const Span operand_start = here();
        ast::Pattern* operand = applied_pattern();
        chain.links.push_back({operand, since(operand_start), {}});
    }
    return make<ast::OperatorsPattern>(start, std::move(chain));
}

ast::Pattern* Parser::applied_pattern() {
    const Span start = here();
    if (accept_word("-")) {
        const bool is_number = at(Literal) && stream_.token().literal->kind <= ast::LiteralKind::Fraction;
        if (!is_number) fail_expecting("a number after '-' in a pattern");
        ast::Literal literal = *stream_.advance().literal;
        if (literal.text != "0") literal.text.insert(0, "-");
        return make<ast::LiteralPattern>(start, std::move(literal));
    }
    ast::Pattern* result = atomic_pattern();
    auto* constructor = result->try_as<ast::ConstructorPattern>();
    if (constructor == nullptr || !constructor->arguments.empty()) return result;
    argument_patterns(constructor->arguments);
    constructor->span = since(start);
    return result;
}

void Parser::argument_patterns(std::vector<ast::Pattern*>& patterns) {
    while (starts_atomic_pattern(0)) {
        patterns.push_back(atomic_pattern());
        check_chain_length(patterns.size());
    }
}

// `f !x` has a bang pattern, but `f ! x` and `f!x` define an operator.
bool Parser::starts_atomic_pattern(std::size_t distance) const {
    const Token& token = stream_.ahead(distance);
    const TokenKind kind = stream_.kind_ahead(distance);
    if (kind == VariableOperator) return token.is_prefix && (token.is("!") || token.is("~"));
    return kind == Variable || kind == Constructor || kind == Literal || kind == Underscore ||
           kind == OpenParenthesis || kind == OpenUnboxed || kind == OpenBracket;
}

ast::Pattern* Parser::atomic_pattern() {
    const Nesting nesting(*this);
    const Span start = here();
    if (at_variable()) return variable_pattern();
    if (at_constructor()) return constructor_pattern(take_name());
    if (at(Literal)) return make<ast::LiteralPattern>(start, *stream_.advance().literal);
    if (accept(Underscore)) return make<ast::WildcardPattern>(start);
    if (accept_word("~")) return make<ast::LazyPattern>(start, atomic_pattern());
    if (accept_word("!")) return make<ast::BangPattern>(start, atomic_pattern());
    if (const auto builtin = accept_builtin_constructor()) return constructor_pattern(*builtin);
    if (at(OpenParenthesis) || at(OpenUnboxed) || at(OpenBracket)) return sequence_pattern();
    fail_expecting("a pattern");
}

ast::Pattern* Parser::variable_pattern() {
    const ast::Ident variable = variable_binder();
    if (accept(At)) return make<ast::AsPattern>(variable.span, variable, atomic_pattern());
    return make<ast::VariablePattern>(variable.span, variable);
}

ast::Pattern* Parser::constructor_pattern(const ast::Ident& constructor) {
    if (!at(OpenBrace)) return make<ast::ConstructorPattern>(constructor.span, constructor);
    std::vector<ast::RecordField<ast::Pattern>> fields;
    const bool has_wildcard = record_fields(fields, [&] { return bracketed_pattern(); });
    return make<ast::RecordPattern>(constructor.span, constructor, std::move(fields), has_wildcard);
}

// A list, a tuple, or a pattern in parentheses.
ast::Pattern* Parser::sequence_pattern() {
    const Span start = here();
    const TokenKind closing = at(OpenBracket) ? CloseBracket : at(OpenUnboxed) ? CloseUnboxed : CloseParenthesis;
    std::vector<ast::Pattern*> elements;
    stream_.advance();
    const std::size_t position = closing == CloseUnboxed ? accept_sum_bars() : 0;
    do {
        elements.push_back(bracketed_pattern());
    } while (position == 0 && accept(Comma));
    if (closing == CloseUnboxed && elements.size() == 1 && (position > 0 || at_sum_bar()))
        return rest_of_sum(start, position, elements.front());
    expect_closing(closing, start);
    if (closing == CloseBracket) return make<ast::ListPattern>(start, std::move(elements));
    if (closing == CloseParenthesis && elements.size() == 1) return elements.front();
    check_tuple_size(elements.size(), start);
    return make<ast::TuplePattern>(start, std::move(elements), closing == CloseUnboxed);
}

}  // namespace mc::compiler
