#include "compiler/parse/lexer.hpp"

#include <cstdio>
#include <optional>
#include <unordered_map>

namespace mc::compiler {
namespace {

std::optional<TokenKind> reserved_token(std::string_view text) {
    static const std::unordered_map<std::string_view, TokenKind> table = {
#define MC_ROW(kind, spelling) {spelling, TokenKind::kind},
        MC_RESERVED_TOKENS(MC_ROW)
#undef MC_ROW
    };
    const auto found = table.find(text);
    return found != table.end() ? std::optional(found->second) : std::nullopt;
}

std::string_view ascii_equivalent(std::string_view symbol) {
    constexpr std::pair<std::string_view, std::string_view> kEquivalents[] = {
        {"∷", "::"}, {"⇒", "=>"}, {"→", "->"}, {"←", "<-"}, {"★", "*"}, {"∀", "forall"},
    };
    for (const auto& [unicode, ascii] : kEquivalents) {
        if (symbol == unicode) return ascii;
    }
    return symbol;
}

std::optional<TokenKind> honoured_pragma(std::string_view name) {
    for (const std::string_view known : {"INLINE", "INLINABLE", "INLINEABLE", "NOINLINE", "NOTINLINE"}) {
        if (name == known) return TokenKind::InliningPragma;
    }
    for (const std::string_view known : {"OVERLAPPING", "OVERLAPPABLE", "OVERLAPS", "INCOHERENT"}) {
        if (name == known) return TokenKind::OverlapPragma;
    }
    return name == "SCC" ? std::optional(TokenKind::CostCentrePragma) : std::nullopt;
}

bool is_symbol_character(char32_t code) { return classify(code) == CharacterClass::Symbol; }
bool is_decimal_digit(char32_t code) { return code >= '0' && code <= '9'; }

class Lexer {
public:
    Lexer(const SourceText& source, Extensions extensions, Arena& arena)
        : scanner_(source), extensions_(extensions), arena_(arena) {}

    Token next() {
        Token token;
        token.starts_line = skip_to_token() && !is_in_pragma_;
        const Scanner start = scanner_;
        const bool is_apart = !follows_operand();
        read(token);
        token.span = token.kind == TokenKind::EndOfFile ? start.here() : scanner_.span_since(start);
        token.lexeme = scanner_.text_since(start);
        token.is_prefix = is_apart && precedes_operand();
        return token;
    }

private:
    bool magic_hash() const { return extensions_.has(Extension::MagicHash); }

    // Pragmas that we do not honour are comments.
    bool skip_to_token() {
        bool passed_line_end = scanner_.skip_blanks_and_comments();
        while (scanner_.looking_at("{-#") && !honoured_pragma(Scanner(scanner_).take_pragma_name())) {
            scanner_.skip_block_comment();
            passed_line_end |= scanner_.skip_blanks_and_comments();
        }
        return passed_line_end;
    }

    bool follows_operand() const {
        const char32_t code = scanner_.previous();
        if (code == '}') return !scanner_.preceding_text().ends_with("-}");
        return code == ')' || code == ']' || code == '"' || continues_name(code) || (code == '#' && magic_hash());
    }

    bool precedes_operand() const {
        const char32_t code = scanner_.current();
        return code == '(' || code == '[' || code == '"' || continues_name(code);
    }

    void read(Token& token) {
        const char32_t code = scanner_.current();
        if (scanner_.at_end()) return;
        if (is_decimal_digit(code)) return set_literal(token, lex_number(scanner_, magic_hash()));
        if (code == '\'') return set_literal(token, lex_character(scanner_, magic_hash()));
        if (code == '"') return set_literal(token, lex_string(scanner_, magic_hash()));
        if (read_pragma_bracket(token) || read_unboxed_bracket(token) || read_negative_unboxed(token)) return;
        switch (classify(code)) {
        case CharacterClass::Small: return read_variable(token);
        case CharacterClass::Large: return read_qualified(token);
        case CharacterClass::Symbol: return read_operator(token);
        case CharacterClass::Graphic: return read_punctuation(token);
        case CharacterClass::Digit:
        case CharacterClass::Space:
        case CharacterClass::Control: reject_character(scanner_);
        }
    }

    void set_literal(Token& token, ast::Literal literal) {
        token.kind = TokenKind::Literal;
        token.literal = arena_.make<ast::Literal>(std::move(literal));
    }

    bool accept_reserved(Token& token, TokenKind kind) {
        if (!scanner_.accept(spelling_of(kind))) return false;
        token.kind = kind;
        return true;
    }

    bool read_pragma_bracket(Token& token) {
        if (is_in_pragma_ && accept_reserved(token, TokenKind::ClosePragma)) {
            is_in_pragma_ = false;
            return true;
        }
        if (!scanner_.looking_at("{-#")) return false;
        token.text = Symbol(scanner_.take_pragma_name());
        token.kind = honoured_pragma(token.text.view()).value_or(TokenKind::LexicalError);
        is_in_pragma_ = true;
        return true;
    }

    // `(#)` and `(#.)` remain operators in parentheses.
    bool read_unboxed_bracket(Token& token) {
        if (!extensions_.has(Extension::UnboxedTuples)) return false;
        if (scanner_.looking_at("(#)") || scanner_.looking_at("(#.)")) return false;
        if (scanner_.previous() == '(' && scanner_.looking_at("#)")) return false;
        return accept_reserved(token, TokenKind::OpenUnboxed) || accept_reserved(token, TokenKind::CloseUnboxed);
    }

    // `-1#` is one token, as `negate` does not work on unboxed numbers.
    bool read_negative_unboxed(Token& token) {
        if (!magic_hash() || scanner_.current() != '-' || follows_operand()) return false;
        Scanner ahead = scanner_;
        ahead.advance();
        if (!is_decimal_digit(ahead.current())) return false;
        ast::Literal literal = lex_number(ahead, true);
        if (ahead.previous() != '#') return false;
        literal.text.insert(0, "-");
        set_literal(token, std::move(literal));
        scanner_ = ahead;
        return true;
    }

    std::string_view take_name() {
        const Scanner start = scanner_;
        scanner_.take_while(continues_name);
        if (magic_hash()) scanner_.take_while([&](char32_t code) { return code == '#' && !at_end_of_pragma(); });
        return scanner_.text_since(start);
    }

    bool at_end_of_pragma() const { return is_in_pragma_ && scanner_.looking_at("#-}"); }

    void read_variable(Token& token) {
        const std::string_view name = take_name();
        token.kind = reserved_token(name).value_or(TokenKind::Variable);
        token.text = Symbol(name);
    }

    void read_operator(Token& token) {
        std::string_view name = scanner_.take_while(is_symbol_character);
        if (extensions_.has(Extension::UnicodeSyntax)) name = ascii_equivalent(name);
        const TokenKind kind = name.front() == ':' ? TokenKind::ConstructorOperator : TokenKind::VariableOperator;
        token.kind = name == "forall" ? TokenKind::Variable : reserved_token(name).value_or(kind);
        token.text = Symbol(name);
    }

    // A constructor, or any name with a module before it. As in GHC, `M.where` and `M..` are qualified names too.
    void read_qualified(Token& token) {
        const Scanner start = scanner_;
        token.kind = TokenKind::Constructor;
        std::string_view qualifier;
        std::string_view name = take_name();
        while (token.kind == TokenKind::Constructor && scanner_.current() == '.') {
            const char32_t next = first_character(scanner_.rest().substr(1)).code;
            const CharacterClass next_class = classify(next);
            if (next_class > CharacterClass::Large && next_class != CharacterClass::Symbol) break;
            qualifier = scanner_.text_since(start);
            scanner_.advance();
            if (next_class == CharacterClass::Symbol) {
                name = scanner_.take_while(is_symbol_character);
                token.kind = next == ':' ? TokenKind::ConstructorOperator : TokenKind::VariableOperator;
            } else {
                name = take_name();
                if (next_class == CharacterClass::Small) token.kind = TokenKind::Variable;
            }
        }
        token.qualifier = Symbol(qualifier);
        token.text = Symbol(name);
    }

    void read_punctuation(Token& token) {
        const std::optional<TokenKind> kind = reserved_token(scanner_.rest().substr(0, 1));
        if (!kind) reject_character(scanner_);
        token.kind = *kind;
        scanner_.advance();
    }

    Scanner scanner_;
    Extensions extensions_;
    Arena& arena_;
    bool is_in_pragma_ = false;
};

}  // namespace

std::string_view spelling_of(TokenKind kind) {
    static constexpr std::string_view kSpellings[] = {
#define MC_ROW(kind, spelling) spelling,
        MC_RESERVED_TOKENS(MC_ROW)
#undef MC_ROW
    };
    const auto index = static_cast<std::size_t>(kind);
    if (index >= std::size(kSpellings)) broken_invariant("this token has no fixed spelling");
    return kSpellings[index];
}

void reject_character(const Scanner& scanner) {
    const char32_t code = scanner.current();
    if (code == kInvalidByte) {
        syntax_error(scanner.here(), "lexical error: this is not valid UTF-8", "save the file as UTF-8");
    }
    char number[16];
    std::snprintf(number, sizeof number, "U+%04X", static_cast<unsigned>(code));
    const bool is_curly_quote = code >= U'‘' && code <= U'”';
    syntax_error(scanner.here(), std::string("lexical error at the character ") + number,
                 is_curly_quote ? "this is a typographic quotation mark; use \" or '" : "");
}

Tokens lex(const SourceText& source, Extensions extensions, Arena& arena) {
    Tokens tokens;
    try {
        Lexer lexer(source, extensions, arena);
        do {
            tokens.items.push_back(lexer.next());
        } while (tokens.items.back().kind != TokenKind::EndOfFile);
    } catch (SyntaxError& error) {
        tokens.items.push_back({.kind = TokenKind::LexicalError, .span = error.diagnostic.span});
        tokens.error = std::move(error.diagnostic);
    }
    return tokens;
}

}  // namespace mc::compiler
