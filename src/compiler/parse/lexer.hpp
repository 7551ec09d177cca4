// Source text to tokens.
#pragma once

#include "compiler/parse/scanner.hpp"
#include "compiler/parse/token.hpp"

namespace mc::compiler {

struct Tokens {
    std::vector<Token> items;  // They point into the source text.
    // If the last token is a LexicalError. It is raised when the parser gets there, so an earlier error comes first.
    Diagnostic error;
};

Tokens lex(const SourceText& source, Extensions extensions, Arena& arena);

// Each reads one literal, with the `#` suffixes of MagicHash if those are allowed.
ast::Literal lex_number(Scanner& scanner, bool magic_hash);
ast::Literal lex_character(Scanner& scanner, bool magic_hash);
ast::Literal lex_string(Scanner& scanner, bool magic_hash);

[[noreturn]] void reject_character(const Scanner& scanner);
[[noreturn]] void reject_splice(const Span& span, const std::string& what);

}  // namespace mc::compiler
