// The tokens as the parser sees them, with the braces and semicolons that indentation implies.
//
// Note [Layout]
// The Report closes an implicit block wherever going on would be a parse error, so layout cannot be a pass of its
// own. Instead the parser opens and closes each block, and while it is open, a token that starts a line at the block's
// column is preceded by NextItem, and one to the left of it by EndOfBlock. The parser closes the block at any token
// that cannot continue it, EndOfBlock or not, and that is the whole of the parse-error rule.
#pragma once

#include "compiler/parse/lexer.hpp"

namespace mc::compiler {

enum class BlockKind : std::uint8_t {
    Items,
    NondecreasingItems,  // May start in the same column as the block around it.
    Guards,              // Of a multi-way `if`: its lines are not separate items.
};

class TokenStream {
public:
    explicit TokenStream(Tokens tokens);

    TokenKind kind() const { return kind_; }
    // The next written token, even if an implied one precedes it.
    const Token& token() const { return ahead(0); }
    const Token& ahead(std::size_t distance) const;
    const Span& previous_span() const { return tokens_[index_ > 0 ? index_ - 1 : 0].span; }
    const Token& advance();

    // Starts an implicit block at the next token. False if the block is empty, and then it must not be closed.
    bool open_block(BlockKind kind);
    void close_block();
    // Consumes a `{` that follows a layout keyword, however it is indented.
    bool accept_open_brace();

    // Note [Looking ahead]
    // A statement, declaration or constructor can be told from its rivals by the first reserved token outside brackets:
    // `<-`, `=`, `=>` and so on. Bracketed groups are passed in one step, so a token is scanned only by the construct
    // that directly contains it, and the parser stays linear with no backtracking.

    // The distance to the token after the one at `distance`, or after its group if it opens one.
    std::size_t step(std::size_t distance) const;
    // The distance to the first token from `distance` on that is no name, operator, literal or bracketed group.
    std::size_t find_reserved(std::size_t distance = 0) const;
    // NextItem for a token that indentation puts outside the current item.
    TokenKind kind_ahead(std::size_t distance) const;

    // For reading the same tokens twice. No block may be open at one call and closed at the other.
    std::size_t position() const { return index_; }
    void rewind(std::size_t position);

    // An error at the next token, with hints if indentation seems to be the cause.
    Diagnostic unexpected(std::string_view expected) const;

private:
    struct Block {
        std::uint32_t column = 0;  // Zero between explicit braces.
        bool has_items = false;
        std::size_t first_token = 0;
    };

    struct ClosedBlock {
        Block block;
        std::size_t at_token = SIZE_MAX;
    };

    void pair_brackets();
    void update_kind();
    void explain_layout(Diagnostic& error) const;

    std::vector<Token> tokens_;
    Diagnostic lexical_error_;
    std::vector<std::size_t> group_end_;  // For each token, the last of the group that it opens, or itself.
    std::vector<Block> blocks_ = {Block()};
    std::size_t index_ = 0;
    std::size_t item_start_ = 0;  // This token's line has had its NextItem, or needs none.
    TokenKind kind_ = TokenKind::EndOfFile;
    ClosedBlock outdented_;    // The last block that a line to its left closed.
    ClosedBlock interrupted_;  // The innermost block that the parse-error rule last closed.
};

}  // namespace mc::compiler
