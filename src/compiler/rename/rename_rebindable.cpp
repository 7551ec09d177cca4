// RebindableSyntax and QualifiedDo.
//
// Note [Rebindable syntax]
// Syntax that stands for a call of the library calls whatever has that name in scope instead. Literals, negation and
// `if` become applications here. A statement is only given its operators: the checker joins the block, since
// it alone knows whether a constructor's pattern can fail.
#include <algorithm>

#include "compiler/rename/renamer.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {
namespace {

bool matches_by_its_form(const ast::Pattern& pattern) {
    if (const auto* tuple = pattern.try_as<ast::TuplePattern>())
        return std::ranges::all_of(tuple->elements,
                                   [](const ast::Pattern* part) { return matches_by_its_form(*part); });
    if (const auto* named = pattern.try_as<ast::AsPattern>()) return matches_by_its_form(*named->pattern);
    if (const auto* strict = pattern.try_as<ast::BangPattern>()) return matches_by_its_form(*strict->pattern);
    if (const auto* typed = pattern.try_as<ast::TypedPattern>()) return matches_by_its_form(*typed->pattern);
    if (const auto* view = pattern.try_as<ast::ViewPattern>()) return matches_by_its_form(*view->pattern);
    if (const auto* applied = pattern.try_as<ast::ConstructorPattern>())
        return applied->constructor.name == ast::tuple_name(0);
    return pattern.kind == ast::PatternKind::Variable || pattern.kind == ast::PatternKind::Wildcard ||
           pattern.kind == ast::PatternKind::Lazy;
}

}  // namespace

// The arguments have been renamed.
ast::Expression* Renamer::syntax_call(std::string_view module, std::string_view text,
                                      const std::vector<ast::Expression*>& arguments, const Span& span,
                                      Symbol qualifier) {
    if (!rebinds_syntax() && qualifier.empty()) return library_call(module, text, arguments, span);
    ast::Ident function{span, {Symbol(), Symbol(text)}, qualifier};
    names_.value(function);
    ast::Expression* call = ast::make_name(arena_, function);
    for (ast::Expression* argument : arguments) call = ast::make<ast::Application>(arena_, span, call, argument);
    return call;
}

ast::Expression* Renamer::rebind_literal(ast::LiteralExpression& literal) {
    if (!rebinds_syntax()) return &literal;
    const Span& span = literal.span;
    const auto named = [&](const Name& name) { return ast::make_type(arena_, {span, name}); };
    const auto applied = [&](const Name& function, std::string_view argument) {
        return ast::make<ast::ApplicationType>(arena_, span, named(function), named(ast::builtin_name(argument)));
    };
    const auto convert = [&](std::string_view function, ast::Type* from) {
        return syntax_call({}, function, {ast::make<ast::Typed>(arena_, span, &literal, from)}, span);
    };
    const ast::LiteralKind kind = literal.literal.kind;
    if (kind == ast::LiteralKind::Integer) return convert("fromInteger", named(ast::builtin_name("Integer")));
    if (kind == ast::LiteralKind::Fraction)
        return convert("fromRational", applied(Name::global("GHC.Real", "Ratio"), "Integer"));
    if (kind == ast::LiteralKind::String && module_.extensions.has(Extension::OverloadedStrings))
        return convert("fromString", applied(ast::list_name(), "Char"));
    return &literal;
}

// `-1` is `((== negate (fromInteger 1)) -> True)`.
ast::Pattern* Renamer::rebind_literal(ast::LiteralPattern& literal) {
    if (!rebinds_syntax()) return &literal;
    const Span& span = literal.span;
    auto* plain = ast::make<ast::LiteralExpression>(arena_, span, literal.literal);
    ast::Expression* value = rebind_literal(*plain);
    if (value == plain) return &literal;
    if (plain->literal.kind != ast::LiteralKind::String && plain->literal.text.starts_with('-')) {
        plain->literal.text.erase(0, 1);
        value = negation(value, span);
    }
    return ast::make<ast::ViewPattern>(
        arena_, span, ast::make<ast::RightSection>(arena_, span, syntax_call({}, "==", {}, span), value),
        ast::make<ast::ConstructorPattern>(arena_, span, ast::Ident{span, ast::builtin_name("True")}));
}

// `n+k` is `(\x -> (x >= k, x - k) -> (True, n))`.
ast::Pattern* Renamer::rebind_successor(ast::NPlusKPattern& successor) {
    if (!rebinds_syntax()) return &successor;
    const Span& span = successor.span;
    const ast::Ident subject{span, Name::fresh(Symbol("subject"))};
    const auto with_amount = [&](std::string_view function) {
        ast::Expression* amount = rebind_literal(*ast::make<ast::LiteralExpression>(arena_, span, successor.amount));
        return syntax_call({}, function, {ast::make_name(arena_, subject), amount}, span);
    };
    ast::Expression* view = ast::make<ast::Lambda>(
        arena_, span, std::vector<ast::Pattern*>{ast::make<ast::VariablePattern>(arena_, span, subject)},
        ast::make<ast::Tuple>(arena_, span, std::vector{with_amount(">="), with_amount("-")}));
    const std::vector<ast::Pattern*> parts = {
        ast::make<ast::ConstructorPattern>(arena_, span, ast::Ident{span, ast::builtin_name("True")}),
        ast::make<ast::VariablePattern>(arena_, span, successor.variable)};
    return ast::make<ast::ViewPattern>(arena_, span, view, ast::make<ast::TuplePattern>(arena_, span, parts));
}

ast::Expression* Renamer::negation(ast::Expression* operand, const Span& span) {
    if (rebinds_syntax()) return syntax_call({}, "negate", {operand}, span);
    return ast::make<ast::Negation>(arena_, span, operand);
}

void Renamer::rebind_statement(ast::Statement& each, Symbol qualifier) {
    if ((!rebinds_syntax() && qualifier.empty()) || each.kind == ast::StatementKind::Let) return;
    each.sequencer = syntax_call({}, each.pattern != nullptr ? ">>=" : ">>", {}, each.span, qualifier);
    if (each.pattern == nullptr || matches_by_its_form(*each.pattern)) return;
    const ast::Literal message{ast::LiteralKind::String,
                               "Pattern match failure in do expression at " + each.pattern->span.describe()};
    ast::Expression* text = rebind_literal(*ast::make<ast::LiteralExpression>(arena_, each.span, message));
    each.failure = syntax_call({}, "fail", {text}, each.span, qualifier);
}

}  // namespace mc::compiler
