#include "compiler/parse/layout.hpp"

#include <algorithm>

namespace mc::compiler {
namespace {

using enum TokenKind;

bool opens_group(TokenKind kind) {
    return kind == OpenParenthesis || kind == OpenUnboxed || kind == OpenBracket || kind == OpenBrace ||
           kind == OpenForm;
}

bool closes_group(TokenKind kind) {
    return kind == CloseParenthesis || kind == CloseUnboxed || kind == CloseBracket || kind == CloseBrace ||
           kind == CloseForm;
}

bool is_operand_or_operator(TokenKind kind) {
    return kind == Variable || kind == Constructor || kind == VariableOperator || kind == ConstructorOperator ||
           kind == Literal || kind == Underscore || kind == At || kind == Backquote || kind == Tick || kind == Quote ||
           opens_group(kind);
}

std::string describe_token(const Token& token) {
    if (token.kind == EndOfFile) return "at the end of the file";
    constexpr std::size_t kLongestQuoted = 60;
    const bool is_quotable = token.lexeme.size() <= kLongestQuoted && token.span.first.line == token.span.last.line;
    return is_quotable ? "on " + quote(token.lexeme) : "here";
}

}  // namespace

TokenStream::TokenStream(Tokens tokens) : tokens_(std::move(tokens.items)), lexical_error_(std::move(tokens.error)) {
    pair_brackets();
    update_kind();
}

void TokenStream::pair_brackets() {
    std::vector<std::size_t> open;
    group_end_.resize(tokens_.size());
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
        group_end_[index] = index;
        if (opens_group(tokens_[index].kind)) open.push_back(index);
        if (closes_group(tokens_[index].kind) && !open.empty()) {
            group_end_[open.back()] = index;
            open.pop_back();
        }
    }
    for (const std::size_t unclosed : open) group_end_[unclosed] = tokens_.size() - 1;
}

void TokenStream::update_kind() {
    const Token& next = token();
    const Block& block = blocks_.back();
    kind_ = next.kind;
    if (kind_ == LexicalError) throw SyntaxError{lexical_error_};
    if (block.column == 0) return;
    if (kind_ == EndOfFile) kind_ = EndOfBlock;
    if (kind_ == EndOfBlock || !next.starts_line || index_ == item_start_) return;
    if (next.span.first.column < block.column) kind_ = EndOfBlock;
    if (next.span.first.column == block.column && block.has_items) kind_ = NextItem;
}

const Token& TokenStream::ahead(std::size_t distance) const {
    return tokens_[std::min(index_ + distance, tokens_.size() - 1)];
}

const Token& TokenStream::advance() {
    const Token& taken = token();
    if (kind_ == OpenBrace) blocks_.emplace_back();
    if (kind_ == CloseBrace) blocks_.pop_back();
    if (kind_ == NextItem) {
        item_start_ = index_;
    } else if (taken.kind != EndOfFile) {
        ++index_;
    }
    update_kind();
    return taken;
}

bool TokenStream::accept_open_brace() {
    if (token().kind != OpenBrace) return false;
    kind_ = OpenBrace;
    advance();
    return true;
}

bool TokenStream::open_block(BlockKind kind) {
    const std::uint32_t column = token().span.first.column;
    const std::uint32_t least = blocks_.back().column + (kind == BlockKind::NondecreasingItems ? 0 : 1);
    if (token().kind == EndOfFile || column < least) return false;
    blocks_.push_back({column, kind != BlockKind::Guards, index_});
    item_start_ = index_;
    update_kind();
    return true;
}

void TokenStream::close_block() {
    if (kind_ == EndOfBlock) {
        outdented_ = {blocks_.back(), index_};
    } else if (interrupted_.at_token != index_) {
        interrupted_ = {blocks_.back(), index_};
    }
    blocks_.pop_back();
    update_kind();
}

std::size_t TokenStream::step(std::size_t distance) const {
    return index_ + distance < tokens_.size() ? group_end_[index_ + distance] + 1 - index_ : distance + 1;
}

TokenKind TokenStream::kind_ahead(std::size_t distance) const {
    if (distance == 0) return kind_;
    const Token& token = ahead(distance);
    const Block& block = blocks_.back();
    const bool is_outside = token.starts_line && token.span.first.column < block.column + (block.has_items ? 1 : 0);
    return is_outside ? NextItem : token.kind;
}

std::size_t TokenStream::find_reserved(std::size_t distance) const {
    while (is_operand_or_operator(kind_ahead(distance))) distance = step(distance);
    return distance;
}

void TokenStream::rewind(std::size_t position) {
    index_ = position;
    update_kind();
}

Diagnostic TokenStream::unexpected(std::string_view expected) const {
    Diagnostic error{token().span, "parse error " + describe_token(token()), {}};
    if (!expected.empty()) error.message += ": expected " + std::string(expected);
    explain_layout(error);
    return error;
}

void TokenStream::explain_layout(Diagnostic& error) const {
    if (kind_ == NextItem || kind_ == EndOfBlock) {
        if (token().kind != EndOfFile) error.message += " (possibly incorrect indentation)";
        error.add_hint(previous_span(),
                       "the code is unfinished after this; a line that continues it must be indented "
                       "past column " +
                           std::to_string(blocks_.back().column));
        return;
    }
    std::size_t line_start = index_;
    while (line_start > 0 && !tokens_[line_start].starts_line) --line_start;
    if (line_start == item_start_) return;
    const Block* misaligned = nullptr;
    const bool starts_definition = kind_ == Equals || kind_ == LeftArrow || kind_ == RightArrow;
    if (outdented_.at_token == line_start && kind_ != EndOfFile) {
        misaligned = &outdented_.block;
    } else if (starts_definition && interrupted_.at_token == index_ && interrupted_.block.first_token < line_start) {
        misaligned = &interrupted_.block;
    }
    if (misaligned == nullptr) return;
    const bool has_keyword = misaligned->first_token > 0;
    error.add_hint(has_keyword ? tokens_[misaligned->first_token - 1].span : Span(),
                   "check the indentation: the items of the block start in column " +
                       std::to_string(misaligned->column) + ", but line " + std::to_string(token().span.first.line) +
                       " starts in column " + std::to_string(tokens_[line_start].span.first.column));
}

}  // namespace mc::compiler
