// Definitions of values, and the signatures, fixities and pragmas that go with them.
#include "compiler/parse/parser.hpp"

namespace mc::compiler {

using enum TokenKind;

ast::Bindings* Parser::local_bindings() {
    auto* bindings = arena_.make<ast::Bindings>();
    Group group{*bindings, Place::Local};
    block(BlockKind::Items, [&] { declaration(group); });
    return bindings;
}

void Parser::declaration(Group& group) {
    ast::Binding* const previous = std::exchange(group.open_function, nullptr);
    if (std::optional<ast::Annotation> annotation = accept_annotation(group.place)) {
        group.bindings.annotations.push_back(std::move(*annotation));
        return;
    }
    const TokenKind after_head = stream_.kind_ahead(stream_.find_reserved());
    if (after_head != Equals && after_head != Bar && after_head != DoubleColon) reject_declaration(group.place);

    const Span start = here();
    ast::Clause clause;
    const std::optional<ast::Ident> function = accept_function_head(clause.patterns);
    ast::Pattern* const bound = function ? nullptr : accept_pattern_signature(start, pattern());
    if (after_head == DoubleColon && !at(Equals) && !at(Bar)) {
        syntax_error(since(start), "invalid type signature: only variables may stand before '::'");
    }
    if (!function && (group.place == Place::Class || group.place == Place::Instance)) {
        syntax_error(since(start), "a pattern binding cannot define a method");
    }
    clause.right = right_hand_side(Equals);
    clause.span = since(start);

    const bool continues = function && previous != nullptr && previous->binders.front().variable.name == function->name;
    ast::Binding* const binding = continues ? previous : group.bindings.items.emplace_back(arena_.make<ast::Binding>());
    if (function && !continues) binding->binders.push_back({*function});
    binding->span = continues ? since(binding->span) : clause.span;
    binding->pattern = bound;
    binding->clauses.push_back(std::move(clause));
    if (!binding->clauses.front().patterns.empty()) group.open_function = binding;
}

// Reading it as an expression finds the token at fault, such as the one where a bracket is left open.
void Parser::reject_declaration(Place place) {
    const Span start = here();
    if (at(Type) || at(Data) || at(Newtype)) syntax_error(start, "a type can be declared only at the top level");
    if (!at_atom() && !at_control() && !at_word("!") && !at_word("~")) fail_expecting("a declaration");
    if (!accept_word("!")) accept_word("~");
    while (operator_expression(), accept(At)) {
    }
    const bool is_whole_item = at(NextItem) || at(EndOfBlock) || at(Semicolon);
    const bool rest_is_outdented = stream_.token().kind == Bar || stream_.token().kind == Equals;
    if (place != Place::TopLevel || !is_whole_item || rest_is_outdented) fail_expecting("'='");
    if (extensions_.has(Extension::TemplateHaskell)) reject_splice(since(start), "a splice");
    syntax_error(since(start), "parse error: a declaration is expected at the top level, but this is an expression",
                 "a definition needs '=', and a line that continues the one above must be indented");
}

// The left of `f x y`, `x + y`, `(f . g) x` or plain `x`. Reads nothing if this is a pattern binding.
std::optional<ast::Ident> Parser::accept_function_head(std::vector<ast::Pattern*>& patterns) {
    if (at_infix_definition()) {
        patterns.push_back(operator_pattern());
        if (!at_operator()) fail_expecting("an operator");
        const ast::Ident name = unqualified(take_operator());
        patterns.push_back(operator_pattern());
        return name;
    }
    std::optional<ast::Ident> name;
    if (at_variable()) {
        const std::size_t after = stream_.step(0);
        const TokenKind next = stream_.kind_ahead(after);
        if (next == At || next == DoubleColon || next == ConstructorOperator || next == Backquote) return std::nullopt;
        name = variable_binder();
    } else if (at_parenthesised_definition()) {
        const Nesting nesting(*this);
        const Span opening = stream_.advance().span;
        name = accept_function_head(patterns);
        if (!name) syntax_error(here(), "parse error in a definition: a pattern cannot take arguments");
        expect_closing(CloseParenthesis, opening);
    } else {
        return std::nullopt;
    }
    argument_patterns(patterns);
    if (at_constructor_operator()) {
        syntax_error(name->span.to(here()), "parse error in a pattern of " + quote(name->spelling()),
                     "an argument such as (x:xs) needs parentheses");
    }
    return name;
}

// Whether a variable operator stands outside brackets before the `=`. See Note [Looking ahead].
bool Parser::at_infix_definition() const {
    const std::size_t end = stream_.find_reserved();
    bool follows_operand = false;
    for (std::size_t distance = 0; distance < end; distance = stream_.step(distance)) {
        const TokenKind kind = stream_.kind_ahead(distance);
        if (kind == Backquote) {
            if (stream_.kind_ahead(distance + 1) == Variable) return true;
            distance += 2;
        }
        if (kind == VariableOperator && follows_operand && !starts_atomic_pattern(distance)) return true;
        follows_operand = kind != VariableOperator && kind != ConstructorOperator && kind != Backquote && kind != At;
    }
    return false;
}

bool Parser::at_parenthesised_definition() const {
    return at(OpenParenthesis) && !at_constructor() && stream_.kind_ahead(1) != Comma &&
           starts_atomic_pattern(stream_.step(0));
}

std::optional<ast::Annotation> Parser::accept_annotation(Place place) {
    if (at(Infix) || at(InfixLeft) || at(InfixRight)) return fixity_declaration();
    if (at(InliningPragma) || at(CostCentrePragma)) return pragma_declaration();
    if (place == Place::Class && at(Default)) {
        require(Extension::DefaultSignatures, stream_.advance().span, "a default signature");
        return signature(ast::AnnotationKind::DefaultSignature);
    }
    if (!at_variable()) return std::nullopt;
    const TokenKind next = stream_.kind_ahead(stream_.step(0));
    if (next != DoubleColon && next != Comma) return std::nullopt;

    const std::size_t start = stream_.position();
    ast::Annotation annotation = signature(ast::AnnotationKind::Signature);
    const Span& name = annotation.names.front().span;
    if (here().first.line != name.first.line && (at(Equals) || at(Bar) || at(Literal) || at(At) || at_word("!"))) {
        throw SyntaxError{
            {since(name),
             "illegal type signature: it runs on into a definition",
             {{here(),
               "this line is indented more than the signature, so it continues it; start both in the same column"}}}};
    }
    if (at(Equals) && annotation.names.size() == 1) {
        stream_.rewind(start);  // `x :: Int = 1` is a pattern binding.
        return std::nullopt;
    }
    if (place == Place::Instance) note_use_of(Extension::InstanceSigs);
    return annotation;
}

ast::Annotation Parser::signature(ast::AnnotationKind kind) {
    ast::Annotation annotation{kind, {}};
    do {
        annotation.names.push_back(variable_binder());
    } while (accept(Comma));
    expect(DoubleColon);
    annotation.type = type();
    return annotation;
}

ast::Annotation Parser::fixity_declaration() {
    using ast::Associativity;
    ast::Annotation annotation{ast::AnnotationKind::Fixity, {}};
    annotation.fixity.associativity = at(InfixLeft)    ? Associativity::Left
                                      : at(InfixRight) ? Associativity::Right
                                                       : Associativity::None;
    stream_.advance();
    if (at(Literal)) {
        const Token& token = stream_.advance();
        if (token.literal->kind != ast::LiteralKind::Integer || token.literal->text.size() != 1) {
            syntax_error(token.span, "precedence out of range: it must be between 0 and 9");
        }
        annotation.fixity.precedence = static_cast<std::uint8_t>(token.literal->text.front() - '0');
    }
    do {
        annotation.names.push_back(unqualified(take_operator()));
    } while (accept(Comma));
    return annotation;
}

// `{-# INLINE [1] f #-}`, whose phase means nothing here, or `{-# SCC f "label" #-}`.
ast::Annotation Parser::pragma_declaration() {
    const Token& pragma = stream_.advance();
    ast::Annotation annotation{ast::AnnotationKind::Inlining, {}};
    if (pragma.kind == CostCentrePragma) {
        annotation.kind = ast::AnnotationKind::CostCentre;
        annotation.names.push_back(variable_binder());
        annotation.label = at(ClosePragma) ? annotation.names.front().name.text : cost_centre_label();
    } else {
        annotation.inlining = pragma.is("INLINE")                    ? ast::Inlining::Inline
                              : pragma.text.view().starts_with("NO") ? ast::Inlining::NoInline
                                                                     : ast::Inlining::Inlinable;
        accept_word("CONLIKE");
        if (at_pattern_keyword()) {  // A synonym's matcher is always inlined.
            stream_.advance();
            constructor_binder();
            expect(ClosePragma);
            return annotation;
        }
        if (at(OpenBracket)) {
            bracketed(CloseBracket, [&] {
                accept_word("~");
                accept(Literal);
            });
        }
        do {
            if (!at_variable()) fail_expecting("a variable");
            annotation.names.push_back(take_name());
            annotation.names.back().qualifier = {};  // A method may be named as it was imported.
        } while (accept(Comma));
    }
    expect(ClosePragma);
    return annotation;
}

}  // namespace mc::compiler
