// The quotes of Template Haskell. Libraries hold them for splices in their users' code, and no splice is run, so a
// quote only has to have its type.
#include "compiler/parse/parser.hpp"

namespace mc::compiler {

using enum TokenKind;

namespace {

constexpr std::string_view kQuoteModule = "Language.Haskell.TH.Syntax";

std::string_view quote_function(std::string_view opening) {
    if (opening.ends_with("||")) return "typedQuote#";
    if (opening == "[t|") return "typeQuote#";
    if (opening == "[d|") return "declarationQuote#";
    return opening == "[p|" ? "patternQuote#" : "expressionQuote#";
}

ast::Expression* applied_to_text(Arena& arena, ast::Expression* function, std::string text) {
    const ast::Literal literal{ast::LiteralKind::UnboxedString, std::move(text)};
    return ast::make<ast::Application>(arena, function->span, function,
                                       ast::make<ast::LiteralExpression>(arena, function->span, literal));
}

}  // namespace

ast::Expression* Parser::quotation() {
    const Token& token = stream_.advance();
    return applied_to_text(arena_, library_value(kQuoteModule, quote_function(token.text.view()), token.span),
                           token.span.describe());
}

// `'value` or `''Type`.
ast::Expression* Parser::quoted_name() {
    const Span start = stream_.advance().span;
    require(Extension::TemplateHaskellQuotes, start, "a quoted name");
    accept(Tick);
    std::optional<ast::Ident> name = accept_builtin_constructor();
    if (!name && !at_variable() && !at_constructor() && !at_name(RightArrow, RightArrow)) fail_expecting("a name");
    if (!name) name = take_name();
    return applied_to_text(arena_, library_value(kQuoteModule, "nameQuote#", since(start)), name->spelling());
}

}  // namespace mc::compiler
