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
        {"∷", "::"},     {"⇒", "=>"}, {"→", "->"},  {"←", "<-"}, {"★", "*"},
        {"∀", "forall"}, {"⤙", "-<"}, {"⤛", "-<<"}, {"⤚", ">-"}, {"⤜", ">>-"},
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
    if (name == "SOURCE") return TokenKind::SourcePragma;
    return name == "SCC" ? std::optional(TokenKind::CostCentrePragma) : std::nullopt;
}

bool is_symbol_character(char32_t code) { return classify(code) == CharacterClass::Symbol; }
bool is_decimal_digit(char32_t code) { return code >= '0' && code <= '9'; }

// NumDecimals: `1.5e3` is a whole number.
void make_whole_if_exact(ast::Literal& literal) {
    if (literal.kind != ast::LiteralKind::Fraction) return;
    for (; literal.exponent < 0 && literal.text.size() > 1 && literal.text.ends_with('0'); ++literal.exponent)
        literal.text.pop_back();
    if (literal.exponent < 0 && literal.text != "0") return;
    if (literal.text != "0") literal.text.append(static_cast<std::size_t>(literal.exponent), '0');
    literal = {ast::LiteralKind::Integer, literal.text};
}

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
        if (token.is_prefix && has_quotes() && (token.is("$") || token.is("$$"))) reject_splice(token.span, "a splice");
        return token;
    }

private:
    bool magic_hash() const { return extensions_.has(Extension::MagicHash); }
    bool has_arrows() const { return extensions_.has(Extension::Arrows); }
    bool has_quotes() const { return extensions_.has(Extension::TemplateHaskellQuotes); }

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
        if (code == '\'' && read_tick(token)) return;
        if (code == '[' && read_quote(token)) return;
        if (code == '?' && extensions_.has(Extension::ImplicitParams) && read_marked_variable(token)) return;
        if (code == '#' && extensions_.has(Extension::OverloadedLabels) && read_marked_variable(token)) return;
        if (code == '\'') return set_literal(token, lex_character(scanner_, magic_hash()));
        if (code == '"') return set_literal(token, lex_string(scanner_, magic_hash()));
        if (read_pragma_bracket(token) || read_unboxed_bracket(token) || read_negative_number(token)) return;
        if (has_arrows() && read_form_bracket(token)) return;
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
        if (extensions_.has(Extension::NumDecimals)) make_whole_if_exact(literal);
        token.kind = TokenKind::Literal;
        token.literal = arena_.make<ast::Literal>(std::move(literal));
    }

    bool read_tick(Token& token) {
        if (!extensions_.has(Extension::DataKinds) && !has_quotes()) return false;
        const Character next = first_character(scanner_.rest().substr(1));
        if (next.code == '\\' || (next.code != '\'' && scanner_.byte_ahead(1 + next.size_bytes) == '\'')) return false;
        scanner_.advance();
        token.kind = TokenKind::Tick;
        return true;
    }

    // `?x` or `#x`.
    bool read_marked_variable(Token& token) {
        if (follows_operand() || classify(first_character(scanner_.rest().substr(1)).code) != CharacterClass::Small)
            return false;
        const Scanner start = scanner_;
        scanner_.advance();
        take_name();
        token.kind = TokenKind::Variable;
        token.text = Symbol(scanner_.text_since(start));
        return true;
    }

    std::string_view accept_quote_opening() {
        for (const std::string_view opening : {"[||", "[|", "[e||", "[e|", "[t|", "[d|", "[p|"}) {
            if (has_quotes() && scanner_.accept(opening)) return opening;
        }
        return {};
    }

    // Only a splice could run what is quoted, so that is read as far as its tokens and no further.
    bool read_quote(Token& token) {
        const Scanner start = scanner_;
        const std::string_view opening = accept_quote_opening();
        if (opening.empty()) {
            if (extensions_.has(Extension::QuasiQuotes)) reject_quasi_quote();
            return false;
        }
        const Span place = scanner_.span_since(start);
        for (std::size_t depth = 1; depth > 0;) {
            skip_to_token();
            if (scanner_.at_end()) syntax_error(place, "this quote has no closing '|]'");
            if (scanner_.accept("|]") || scanner_.accept("||]")) {
                --depth;
            } else if (!accept_quote_opening().empty()) {
                ++depth;
            } else {
                Token inner;
                read(inner);
            }
        }
        token.kind = TokenKind::Quote;
        token.text = Symbol(opening);
        return true;
    }

    void reject_quasi_quote() const {
        Scanner ahead = scanner_;
        ahead.advance();
        const std::string_view name =
            ahead.take_while([](char32_t code) { return continues_name(code) || code == '.'; });
        const std::string_view last = name.substr(name.rfind('.') + 1);
        if (classify(first_character(last).code) == CharacterClass::Small && ahead.accept("|"))
            reject_splice(ahead.span_since(scanner_), "a quasi-quote");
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
        if (!extensions_.has(Extension::UnboxedTuples) && !extensions_.has(Extension::UnboxedSums)) return false;
        if (scanner_.looking_at("(#)") || scanner_.looking_at("(#.)")) return false;
        if (scanner_.previous() == '(' && scanner_.looking_at("#)")) return false;
        return accept_reserved(token, TokenKind::OpenUnboxed) || accept_reserved(token, TokenKind::CloseUnboxed);
    }

    // `(||)` and `(|>)` remain operators in parentheses.
    bool read_form_bracket(Token& token) {
        const bool opens =
            scanner_.looking_at("(|") && !is_symbol_character(first_character(scanner_.rest().substr(2)).code);
        if (!scanner_.accept(opens ? "(|" : "|)")) return false;
        token.kind = opens ? TokenKind::OpenForm : TokenKind::CloseForm;
        return true;
    }

    // `-1#` is one token, as `negate` does not work on unboxed numbers.
    bool read_negative_number(Token& token) {
        const bool takes_any = extensions_.has(Extension::NegativeLiterals);
        if (!(magic_hash() || takes_any) || scanner_.current() != '-' || follows_operand()) return false;
        Scanner ahead = scanner_;
        ahead.advance();
        if (!is_decimal_digit(ahead.current())) return false;
        ast::Literal literal = lex_number(ahead, magic_hash());
        if (ahead.previous() != '#' && !takes_any) return false;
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
        if (extensions_.has(Extension::TransformListComp) && (name == "by" || name == "using"))
            token.kind = name == "by" ? TokenKind::By : TokenKind::Using;
        if (extensions_.has(Extension::RecursiveDo) && (name == "mdo" || name == "rec")) token.kind = TokenKind::Do;
        if (has_arrows() && (name == "proc" || name == "rec"))
            token.kind = name == "proc" ? TokenKind::Proc : TokenKind::Do;
        token.text = Symbol(name);
    }

    void read_operator(Token& token) {
        std::string_view name = scanner_.take_while(is_symbol_character);
        if (extensions_.has(Extension::UnicodeSyntax)) name = ascii_equivalent(name);
        const TokenKind kind = name.front() == ':' ? TokenKind::ConstructorOperator : TokenKind::VariableOperator;
        token.kind = name == "forall" ? TokenKind::Variable : reserved_token(name).value_or(kind);
        if (has_arrows() && (name == "-<" || name == "-<<" || name == ">-" || name == ">>-"))
            token.kind = TokenKind::ArrowTail;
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
        const bool is_do = name == "do" || (name == "mdo" && extensions_.has(Extension::RecursiveDo));
        if (is_do && extensions_.has(Extension::QualifiedDo)) token.kind = TokenKind::Do;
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

void reject_splice(const Span& span, const std::string& what) {
    Diagnostic error{span, what + " is not supported: Template Haskell is not run while compiling", {}};
    error.add_hint("write out the code that it generates, which 'ghc -ddump-splices' prints")
        .add_hint(std::string(kWayRoundByGhc));
    throw SyntaxError{std::move(error)};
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
