#include "compiler/parse/scanner.hpp"

namespace mc::compiler {

Scanner::Scanner(const SourceText& source, std::size_t origin)
    : source_(&source),
      offset_(source.origins[origin].offset),
      next_origin_(origin + 1),
      file_(source.origins[origin].file),
      position_{source.origins[origin].line, 1},
      current_(first_character(rest())) {}

void Scanner::advance() {
    if (at_end()) return;
    previous_ = current_.code;
    previous_position_ = position_;
    offset_ += current_.size_bytes;
    current_ = first_character(rest());
    if (previous_ != '\n') {
        position_.column = previous_ == '\t' ? (position_.column + 7) / 8 * 8 + 1 : position_.column + 1;
    } else if (next_origin_ < source_->origins.size() && source_->origins[next_origin_].offset == offset_) {
        const LineOrigin& origin = source_->origins[next_origin_++];
        file_ = origin.file;
        position_ = {origin.line, 1};
    } else {
        position_ = {position_.line + 1, 1};
    }
}

bool Scanner::accept(std::string_view text) {
    if (!looking_at(text)) return false;
    for (const std::size_t end = offset_ + text.size(); offset_ < end;) advance();
    return true;
}

// Dashes that are part of a longer operator, such as `-->`, start no comment.
bool Scanner::at_line_comment() const {
    if (!looking_at("--")) return false;
    const std::size_t end = rest().find_first_not_of('-');
    return end == std::string_view::npos ||
           classify(first_character(rest().substr(end)).code) != CharacterClass::Symbol;
}

// `#!`, and what a preprocessor leaves in a generated file.
bool Scanner::at_ignored_line() const {
    if (position_.column != 1 || current() != '#') return false;
    const bool is_marker = byte_ahead(1) == ' ' && byte_ahead(2) >= '0' && byte_ahead(2) <= '9';
    return is_marker || looking_at("#!") || looking_at("#line ") || looking_at("#pragma ");
}

bool Scanner::skip_blanks_and_comments() {
    bool passed_line_end = false;
    while (true) {
        if (classify(current()) == CharacterClass::Space) {
            passed_line_end |= current() == '\n';
            advance();
        } else if (at_line_comment() || at_ignored_line()) {
            take_while([](char32_t code) { return code != '\n'; });
        } else if (looking_at("{-") && !looking_at("{-#")) {
            skip_block_comment();
        } else {
            return passed_line_end;
        }
    }
}

void Scanner::skip_block_comment() {
    const Scanner start = *this;
    accept("{-");
    const Span opening = span_since(start);
    for (std::size_t depth = 1; depth > 0;) {
        if (at_end()) {
            syntax_error(opening, "unterminated comment: this '{-' has no matching '-}'",
                         "comments nest, so each '{-' inside needs a '-}' of its own");
        }
        if (accept("{-")) {
            ++depth;
        } else if (accept("-}")) {
            --depth;
        } else {
            advance();
        }
    }
}

std::string Scanner::take_pragma_name() {
    accept("{-#");
    take_while([](char32_t code) { return classify(code) == CharacterClass::Space; });
    std::string name(take_while(continues_name));
    for (char& letter : name) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    }
    return name;
}

}  // namespace mc::compiler
