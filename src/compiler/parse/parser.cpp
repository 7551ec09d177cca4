#include "compiler/parse/parser.hpp"

namespace mc::compiler {

using enum TokenKind;

namespace {

// What a person who wrote this token in the wrong place most often meant.
std::string_view likely_mistake(const Token& token) {
    if (token.kind == LeftArrow)
        return "'<-' belongs in a 'do' block, a guard or a list comprehension; is a 'do' missing?";
    if (token.kind == Equals) return "a definition in a 'do' block needs 'let', and equality is '=='";
    if (token.is("#") && token.span.first.column == 1) return "for the C preprocessor, add {-# LANGUAGE CPP #-}";
    if (token.is("#")) return "a name can end in '#' only with {-# LANGUAGE MagicHash #-}";
    return "";
}

}  // namespace

Parser::Nesting::Nesting(Parser& parser) : depth_(parser.depth_) {
    if (depth_ == kDeepestNesting) {
        syntax_error(parser.here(),
                     "the code is nested too deeply: the limit is " + std::to_string(kDeepestNesting) + " levels",
                     "give some of the inner parts names of their own");
    }
    ++depth_;
}

bool Parser::at_word(std::string_view word) const {
    return (at(Variable) || at(VariableOperator) || at(Constructor)) && stream_.token().is(word);
}

bool Parser::accept(TokenKind kind) {
    if (!at(kind)) return false;
    stream_.advance();
    return true;
}

bool Parser::accept_word(std::string_view word) { return at_word(word) && accept(stream_.kind()); }

void Parser::expect(TokenKind kind) {
    if (!accept(kind)) fail_expecting(quote(spelling_of(kind)));
}

void Parser::expect_closing(TokenKind kind, const Span& opening) {
    if (accept(kind)) return;
    Diagnostic error = stream_.unexpected(quote(spelling_of(kind)));
    error.hints.insert(error.hints.begin(), {opening, "this bracket is still open"});
    throw SyntaxError{std::move(error)};
}

void Parser::fail_expecting(std::string_view expected) const {
    Diagnostic error = stream_.unexpected(expected);
    const std::string_view mistake = likely_mistake(stream_.token());
    const bool says_more = expected.empty() || !at(Equals);
    if (!mistake.empty() && says_more) error.add_hint(std::string(mistake));
    throw SyntaxError{std::move(error)};
}

void Parser::require(Extension extension, const Span& span, std::string_view what) const {
    if (extensions_.has(extension)) return;
    const std::string name(name_of(extension));
    syntax_error(span, std::string(what) + " needs the extension " + name,
                 "add {-# LANGUAGE " + name + " #-} at the top of the file");
}

// See Note [Binding type variables].
void Parser::note_use_of(Extension extension) {
    if (!extensions_.has(extension)) extensions_.set(Extension::ScopedTypeVariables);
}

void Parser::check_chain_length(std::size_t length) const {
    if (length <= kLongestChain) return;
    syntax_error(here(), "too many operators or arguments in a row: the limit is " + std::to_string(kLongestChain),
                 "put the operands in a list and fold it");
}

void Parser::check_tuple_size(std::size_t size, const Span& start) const {
    if (size <= ast::kLargestTuple) return;
    syntax_error(
        since(start),
        "a tuple of " + std::to_string(size) + " is too large: the limit is " + std::to_string(ast::kLargestTuple),
        "use a data type or nested tuples");
}

// False where an item is empty, or where the token can only belong to what surrounds the block.
bool Parser::at_item_start() const {
    switch (stream_.kind()) {
    case Semicolon:
    case NextItem:
    case EndOfBlock:
    case EndOfFile:
    case CloseBrace:
    case CloseParenthesis:
    case CloseUnboxed:
    case CloseForm:
    case CloseBracket:
    case Comma:
    case Then:
    case Else:
    case Of:
    case In:
    case Where:
    case Bar:
    case DoubleColon:
    case Backquote:
    case ConstructorOperator: return false;
    case VariableOperator: return at_word("-") || at_word("!") || at_word("~");
    default: return true;
    }
}

// A word, or an operator in parentheses.
bool Parser::at_name(TokenKind word, TokenKind symbol) const {
    return at(word) ||
           (at(OpenParenthesis) && stream_.kind_ahead(1) == symbol && stream_.kind_ahead(2) == CloseParenthesis);
}

bool Parser::at_operator() const { return at(VariableOperator) || at(ConstructorOperator) || at(Backquote); }

bool Parser::at_constructor_operator() const {
    return at(ConstructorOperator) || (at(Backquote) && stream_.kind_ahead(1) == Constructor);
}

ast::Ident Parser::take_ident() {
    const Token& token = stream_.advance();
    if (token.is(":")) return {token.span, ast::cons_name()};
    return {token.span, {Symbol(), token.text}, token.qualifier};
}

ast::Ident Parser::take_name() {
    const Span start = here();
    if (!accept(OpenParenthesis)) return take_ident();
    ast::Ident name = take_ident();
    expect(CloseParenthesis);
    name.span = since(start);
    return name;
}

ast::Ident Parser::take_operator() {
    const Span start = here();
    if (!at_operator()) fail_expecting("an operator");
    if (!accept(Backquote)) return take_ident();
    if (!at(Variable) && !at(Constructor)) fail_expecting("a name between backquotes");
    ast::Ident name = take_ident();
    expect(Backquote);
    name.span = since(start);
    return name;
}

ast::Ident Parser::variable_binder() {
    if (!at_variable()) fail_expecting("a variable");
    return unqualified(take_name());
}

ast::Ident Parser::constructor_binder() {
    if (!at_constructor()) fail_expecting("a constructor, which starts with a capital letter");
    return unqualified(take_name());
}

ast::Ident Parser::unqualified(ast::Ident name) {
    if (!name.qualifier.empty())
        syntax_error(name.span, "the qualified name " + quote(name.spelling()) + " cannot be defined");
    if (name.name.is_global()) syntax_error(name.span, quote(name.spelling()) + " is built in and cannot be defined");
    return name;
}

ast::Expression* Parser::library_value(std::string_view module, std::string_view text, const Span& span) {
    support_modules_.insert(module);
    return ast::make_name(arena_, {span, Name::global(module, text)});
}

// `[]`, `()`, `(,,)` or `(#,#)`.
std::optional<ast::Ident> Parser::accept_builtin_constructor() {
    const TokenKind opening = stream_.kind();
    if (opening != OpenBracket && opening != OpenParenthesis && opening != OpenUnboxed) return std::nullopt;
    std::size_t commas = 0;
    while (opening != OpenBracket && stream_.kind_ahead(commas + 1) == Comma) ++commas;
    const TokenKind closing = opening == OpenBracket   ? CloseBracket
                              : opening == OpenUnboxed ? CloseUnboxed
                                                       : CloseParenthesis;
    if (stream_.kind_ahead(commas + 1) != closing) return std::nullopt;

    const Span start = here();
    for (std::size_t count = 0; count < commas + 2; ++count) stream_.advance();
    if (opening == OpenBracket) return ast::Ident{since(start), ast::list_name()};
    const std::size_t size = commas == 0 ? 0 : commas + 1;
    check_tuple_size(size, start);
    return ast::Ident{since(start), opening == OpenUnboxed ? ast::unboxed_tuple_name(size) : ast::tuple_name(size)};
}

}  // namespace mc::compiler
