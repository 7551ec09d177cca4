// The tokens of Haskell.
#pragma once

#include "compiler/syntax/node.hpp"

namespace mc::compiler {

#define MC_RESERVED_TOKENS(ROW) \
    ROW(Case, "case")           \
    ROW(Class, "class")         \
    ROW(Data, "data")           \
    ROW(Default, "default")     \
    ROW(Deriving, "deriving")   \
    ROW(Do, "do")               \
    ROW(Else, "else")           \
    ROW(Foreign, "foreign")     \
    ROW(If, "if")               \
    ROW(Import, "import")       \
    ROW(In, "in")               \
    ROW(Infix, "infix")         \
    ROW(InfixLeft, "infixl")    \
    ROW(InfixRight, "infixr")   \
    ROW(Instance, "instance")   \
    ROW(Let, "let")             \
    ROW(Module, "module")       \
    ROW(Newtype, "newtype")     \
    ROW(Of, "of")               \
    ROW(Then, "then")           \
    ROW(Type, "type")           \
    ROW(Where, "where")         \
    ROW(Underscore, "_")        \
    ROW(DotDot, "..")           \
    ROW(DoubleColon, "::")      \
    ROW(Equals, "=")            \
    ROW(Backslash, "\\")        \
    ROW(Bar, "|")               \
    ROW(LeftArrow, "<-")        \
    ROW(RightArrow, "->")       \
    ROW(At, "@")                \
    ROW(DoubleArrow, "=>")      \
    ROW(OpenParenthesis, "(")   \
    ROW(CloseParenthesis, ")")  \
    ROW(OpenUnboxed, "(#")      \
    ROW(CloseUnboxed, "#)")     \
    ROW(OpenBracket, "[")       \
    ROW(CloseBracket, "]")      \
    ROW(OpenBrace, "{")         \
    ROW(CloseBrace, "}")        \
    ROW(Comma, ",")             \
    ROW(Semicolon, ";")         \
    ROW(Backquote, "`")         \
    ROW(ClosePragma, "#-}")

enum class TokenKind : std::uint8_t {
#define MC_ROW(kind, spelling) kind,
    MC_RESERVED_TOKENS(MC_ROW)
#undef MC_ROW
        Variable,
    Constructor,
    VariableOperator,
    ConstructorOperator,
    Literal,
    Tick,   // Before a promoted constructor, or a quoted name.
    Quote,  // All of `[| e |]` or the like, with its opening as the text.
            // Reserved only under TransformListComp.
    By,
    Using,

    // Reserved only under Arrows.
    Proc,
    ArrowTail,  // `-<`, `-<<`, `>-` or `>>-`, as the text says.
    OpenForm,   // `(|`
    CloseForm,

    // The opening of a pragma that we honour, with its name in capitals as the text.
    InliningPragma,
    CostCentrePragma,
    OverlapPragma,
    SourcePragma,
    // Implied by indentation.
    NextItem,
    EndOfBlock,
    // The last token is one of these.
    EndOfFile,
    LexicalError,
};

// Of a reserved token.
std::string_view spelling_of(TokenKind kind);

struct Token {
    TokenKind kind = TokenKind::EndOfFile;
    bool starts_line = false;
    bool is_prefix = false;  // Spaced like the `!` of `f !x`: apart from what precedes and touching what follows.
    Span span = {};
    std::string_view lexeme = {};
    Symbol text = {};
    Symbol qualifier = {};
    const ast::Literal* literal = nullptr;

    // For words and operators that are special only in some places: `as`, `forall`, `-`, `!`.
    bool is(std::string_view word) const { return text == word && qualifier.empty(); }
};

}  // namespace mc::compiler
