// A cursor over source text that knows its file, line and column.
#pragma once

#include "compiler/parse/source.hpp"
#include "compiler/syntax/characters.hpp"

namespace mc::compiler {

// Cheap to copy, which is how the lexer looks ahead and remembers where a token began.
class Scanner {
public:
    // At the start of that run of lines.
    explicit Scanner(const SourceText& source, std::size_t origin = 0);

    char32_t current() const { return current_.code; }
    bool at_end() const { return current_.code == kEndOfText; }
    std::string_view rest() const { return std::string_view(source_->text).substr(offset_); }
    std::string_view preceding_text() const { return std::string_view(source_->text).substr(0, offset_); }
    bool looking_at(std::string_view text) const { return rest().starts_with(text); }
    // Zero past the end.
    char byte_ahead(std::size_t distance) const { return distance < rest().size() ? rest()[distance] : '\0'; }
    char32_t previous() const { return previous_; }

    void advance();
    bool accept(std::string_view text);

    template <class Predicate>
    std::string_view take_while(Predicate wanted) {
        const Scanner start = *this;
        while (!at_end() && wanted(current())) advance();
        return text_since(start);
    }

    Span here() const { return {file_, position_, position_}; }
    Span span_since(const Scanner& start) const { return {start.file_, start.position_, previous_position_}; }
    std::string_view text_since(const Scanner& start) const { return start.rest().substr(0, offset_ - start.offset_); }

    // Stops at a token or a pragma. Returns whether it passed the end of a line outside a block comment.
    bool skip_blanks_and_comments();
    // At `{-`.
    void skip_block_comment();
    // At `{-#`: consumes that and the pragma's name, which it returns in capitals.
    std::string take_pragma_name();

private:
    bool at_line_comment() const;
    bool at_ignored_line() const;

    const SourceText* source_;
    std::size_t offset_;
    std::size_t next_origin_;
    Symbol file_;
    Position position_;
    Position previous_position_;
    Character current_;
    char32_t previous_ = '\n';
};

}  // namespace mc::compiler
