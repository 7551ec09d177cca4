// The expressions that start with a keyword, and their statements, guards and alternatives.
#include "compiler/parse/parser.hpp"

namespace mc::compiler {

using enum TokenKind;

bool Parser::at_control() const {
    return at(Backslash) || at(Let) || at(If) || at(Case) || at(Do) || at(CostCentrePragma) || at(Proc);
}

ast::Expression* Parser::control() {
    const Span start = here();
    if (accept(Backslash)) return lambda(start);
    if (accept(Let)) return let_body(start, local_bindings());
    if (accept(If)) return stream_.token().kind == Bar || at(OpenBrace) ? multi_way_if(start) : conditional(start);
    if (accept(CostCentrePragma)) return cost_centre(start);
    if (accept(Proc)) return proc(start);
    if (accept(Case)) {
        ast::Expression* scrutinee = expression();
        expect(Of);
        return make<ast::Case>(start, scrutinee, alternatives());
    }
    const ast::DoKeyword keyword = stream_.token().text == "mdo" ? ast::DoKeyword::Mdo
                                   : stream_.token().is("rec")   ? ast::DoKeyword::Rec
                                                                 : ast::DoKeyword::Do;
    const Symbol qualifier = stream_.token().qualifier;
    expect(Do);
    std::vector<ast::Statement> statements;
    const bool is_lax = extensions_.has(Extension::NondecreasingIndentation);
    block(is_lax ? BlockKind::NondecreasingItems : BlockKind::Items, [&] { statements.push_back(statement()); });
    return make<ast::Do>(start, std::move(statements), keyword, qualifier);
}

ast::Expression* Parser::lambda(const Span& start) {
    if (accept(Case)) {
        require(Extension::LambdaCase, since(start), "'\\case'");
        return make<ast::LambdaCase>(start, alternatives());
    }
    std::vector<ast::Pattern*> patterns = {atomic_pattern()};
    argument_patterns(patterns);
    expect(RightArrow);
    return make<ast::Lambda>(start, std::move(patterns), expression());
}

ast::Expression* Parser::let_body(const Span& start, ast::Bindings* bindings) {
    expect(In);
    return make<ast::Let>(start, bindings, expression());
}

ast::Expression* Parser::conditional(const Span& start) {
    // In a `do` block, `then` and `else` may line up with the `if`.
    const auto branch = [&](TokenKind keyword) {
        if (stream_.token().kind == keyword) accept(NextItem);
        if (stream_.ahead(1).kind == keyword) accept(Semicolon);
        expect(keyword);
        return expression();
    };
    ast::Expression* condition = expression();
    ast::Expression* then_branch = branch(Then);
    return make<ast::If>(start, condition, then_branch, branch(Else));
}

ast::Expression* Parser::multi_way_if(const Span& start) {
    require(Extension::MultiWayIf, start, "'if' with guards");
    const Span opening = here();
    const bool has_braces = stream_.accept_open_brace();
    if (has_braces ? !at(Bar) : !stream_.open_block(BlockKind::Guards)) fail_expecting("a guard");
    std::vector<ast::GuardedBody> bodies = guarded_bodies(RightArrow);
    has_braces ? expect_closing(CloseBrace, opening) : stream_.close_block();
    return make<ast::MultiWayIf>(start, std::move(bodies));
}

ast::Expression* Parser::cost_centre(const Span& start) {
    const Symbol label = cost_centre_label();
    expect(ClosePragma);
    return make<ast::CostCentre>(start, label, expression());
}

// Blanks and control characters would break the columns of a `.prof` file.
Symbol Parser::cost_centre_label() {
    if (at(Variable)) return stream_.advance().text;
    if (!at(Literal) || stream_.token().literal->kind != ast::LiteralKind::String)
        fail_expecting("a cost centre's name");
    const Token& token = stream_.advance();
    const std::string& label = token.literal->text;
    if (label.empty()) return Symbol("\"\"");  // So that it can be seen in a table.
    bool is_visible = true;
    for (std::string_view rest = label; !rest.empty();) {
        const Character next = first_character(rest);
        is_visible &= classify(next.code) != CharacterClass::Space && classify(next.code) != CharacterClass::Control;
        rest.remove_prefix(next.size_bytes);
    }
    if (!is_visible) syntax_error(token.span, "the name in an SCC pragma must be visible text with no spaces");
    return Symbol(label);
}

std::vector<ast::Clause> Parser::alternatives() {
    std::vector<ast::Clause> clauses;
    block(BlockKind::Items, [&] {
        const Span start = here();
        ast::Pattern* matched = pattern();
        ast::RightHandSide right = right_hand_side(RightArrow);
        clauses.push_back({since(start), {matched}, std::move(right)});
    });
    return clauses;
}

std::vector<ast::Statement> Parser::qualifiers() {
    std::vector<ast::Statement> statements;
    do {
        statements.push_back(statement());
    } while (accept(Comma));
    return statements;
}

std::vector<ast::Statement> Parser::comprehension_qualifiers() {
    std::vector<ast::Statement> statements;
    do {
        statements.push_back(at(Then) ? transform() : statement());
    } while (accept(Comma));
    return statements;
}

ast::Statement Parser::transform() {
    ast::Statement result{ast::StatementKind::Transform, stream_.advance().span};
    require(Extension::TransformListComp, result.span, "'then' in a comprehension");
    if (at_word("group") && (stream_.kind_ahead(1) == By || stream_.kind_ahead(1) == Using)) {
        stream_.advance();
        result.kind = ast::StatementKind::Group;
        if (accept(By)) result.key = expression();
        if (!accept(Using)) fail_expecting("'using'");
        result.expression = expression();
    } else {
        result.expression = expression();
        if (accept(By)) result.key = expression();
    }
    result.span = since(result.span);
    return result;
}

// See Note [Looking ahead]. The pattern may have a signature, with arrows in it.
bool Parser::at_bind_statement() const {
    std::size_t distance = stream_.find_reserved();
    if (stream_.kind_ahead(distance) == DoubleColon) {
        do {
            distance = stream_.find_reserved(distance + 1);
        } while (stream_.kind_ahead(distance) == RightArrow);
    }
    return stream_.kind_ahead(distance) == LeftArrow;
}

ast::Statement Parser::statement() {
    const Span start = here();
    ast::Statement result{ast::StatementKind::Body, start};
    if (accept(Let)) {
        ast::Bindings* bindings = local_bindings();
        if (at(In)) {
            result.expression = let_body(start, bindings);
        } else {
            result = {.kind = ast::StatementKind::Let, .span = start, .bindings = bindings};
        }
    } else {
        if (at_bind_statement()) {
            result.kind = ast::StatementKind::Bind;
            result.pattern = accept_pattern_signature(start, pattern());
            expect(LeftArrow);
        }
        result.expression = expression();
    }
    result.span = since(start);
    return result;
}

std::vector<ast::GuardedBody> Parser::guarded_bodies(TokenKind separator) {
    const Nesting nesting(*this);
    std::vector<ast::GuardedBody> bodies;
    for (Span start = here(); accept(Bar); start = here()) {
        std::vector<ast::Statement> guards = qualifiers();
        expect(separator);
        ast::Expression* body = expression();
        bodies.push_back({since(start), std::move(guards), body});
    }
    return bodies;
}

ast::RightHandSide Parser::right_hand_side(TokenKind separator) {
    ast::RightHandSide right;
    if (at(Bar)) {
        right.bodies = guarded_bodies(separator);
    } else {
        const Span start = here();
        expect(separator);
        ast::Expression* body = expression();
        right.bodies.push_back({since(start), {}, body});
    }
    if (accept(Where)) right.where = local_bindings();
    return right;
}

}  // namespace mc::compiler
