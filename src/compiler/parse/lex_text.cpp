// Character and string literals.
#include <utf8proc.h>

#include <charconv>
#include <optional>

#include "compiler/parse/lexer.hpp"

namespace mc::compiler {
namespace {

// In order of code. `SOH` comes before `SO`, so the first match is the longest.
constexpr std::string_view kControlNames[] = {
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS", "HT",  "LF",  "VT", "FF", "CR", "SO", "SI", "DLE",
    "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC", "FS", "GS", "RS", "US", "SP",
};

std::optional<char32_t> take_named_escape(Scanner& scanner) {
    constexpr std::string_view kLetters = "abfnrtv\\\"'";
    constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\\"'";
    if (const std::size_t index = kLetters.find(scanner.byte_ahead(0)); index != std::string_view::npos) {
        scanner.advance();
        return kMeanings[index];
    }
    if (scanner.byte_ahead(1) >= '@' && scanner.byte_ahead(1) <= '_' && scanner.accept("^")) {
        scanner.advance();
        return scanner.previous() - '@';
    }
    for (char32_t code = 0; code < std::size(kControlNames); ++code) {
        if (scanner.accept(kControlNames[code])) return code;
    }
    return scanner.accept("DEL") ? std::optional<char32_t>(0x7F) : std::nullopt;
}

// At the backslash.
char32_t take_escape(Scanner& scanner) {
    const Scanner start = scanner;
    scanner.advance();
    if (const std::optional<char32_t> code = take_named_escape(scanner)) return *code;
    const int radix = scanner.accept("x") || scanner.accept("X")   ? 16
                      : scanner.accept("o") || scanner.accept("O") ? 8
                                                                   : 10;
    const std::string_view rest = scanner.rest();
    std::uint32_t code = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), code, radix);
    if (error == std::errc::invalid_argument) {
        syntax_error(start.here().to(scanner.here()), "lexical error: unknown escape sequence",
                     "a backslash itself is written \\\\");
    }
    scanner.accept(std::string_view(rest.data(), end));
    if (error != std::errc() || code > 0x10FFFF) {
        syntax_error(scanner.span_since(start), "lexical error: this escape is past the last character, \\1114111");
    }
    return code;
}

char32_t take_literal_character(Scanner& scanner) {
    const char32_t code = scanner.current();
    if (code == '\\') return take_escape(scanner);
    if (code == '\t') syntax_error(scanner.here(), "lexical error: a tab in a literal", "write it as \\t");
    if (code < ' ' || code == 0x7F || code == kInvalidByte) reject_character(scanner);
    scanner.advance();
    return code;
}

// A backslash, white space and another backslash stand for nothing.
bool skip_string_gap(Scanner& scanner) {
    const auto is_space = [](char32_t code) { return classify(code) == CharacterClass::Space; };
    if (!is_space(static_cast<unsigned char>(scanner.byte_ahead(1))) || !scanner.accept("\\")) return false;
    scanner.take_while(is_space);
    if (!scanner.accept("\\"))
        syntax_error(scanner.here(), "lexical error: a gap in a string must end with a backslash");
    return true;
}

void append_encoded(std::string& text, char32_t code) {
    if (code == 0) {
        text += "\xC0\x80";
        return;
    }
    utf8proc_uint8_t bytes[4];
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes);
    text.append(bytes, bytes + size);
}

bool at_end_of_line(const Scanner& scanner) { return scanner.at_end() || scanner.current() == '\n'; }

}  // namespace

ast::Literal lex_character(Scanner& scanner, bool magic_hash) {
    const Span opening = scanner.here();
    scanner.advance();
    const bool is_empty = at_end_of_line(scanner) || scanner.current() == '\'';
    const char32_t code = is_empty ? 0 : take_literal_character(scanner);
    if (is_empty || !scanner.accept("'")) {
        syntax_error(opening, "lexical error: a character literal holds exactly one character",
                     "a string goes between double quotes");
    }
    const bool is_unboxed = magic_hash && scanner.accept("#");
    return {.kind = is_unboxed ? ast::LiteralKind::UnboxedCharacter : ast::LiteralKind::Character, .character = code};
}

ast::Literal lex_string(Scanner& scanner, bool magic_hash) {
    const Scanner start = scanner;
    scanner.advance();
    std::u32string codes;
    while (!scanner.accept("\"")) {
        if (at_end_of_line(scanner)) {
            const bool is_one_line = scanner.here().first.line == start.here().first.line;
            syntax_error(is_one_line ? scanner.span_since(start) : scanner.here(),
                         "lexical error: unterminated string literal", "close it with \" before the end of the line");
        }
        if (!scanner.accept("\\&") && !skip_string_gap(scanner)) codes += take_literal_character(scanner);
    }

    const bool is_unboxed = magic_hash && scanner.accept("#");
    ast::Literal literal{is_unboxed ? ast::LiteralKind::UnboxedString : ast::LiteralKind::String};
    for (const char32_t code : codes) {
        if (!is_unboxed) {
            append_encoded(literal.text, code);
        } else if (code <= 0xFF) {
            literal.text += static_cast<char>(code);
        } else {
            syntax_error(scanner.span_since(start), "an unboxed string holds only characters up to \\255");
        }
    }
    return literal;
}

}  // namespace mc::compiler
