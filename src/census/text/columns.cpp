#include "census/text/columns.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "census/text/escaping.hpp"

namespace mc::census {
namespace {

// Removes the first character from `text` and gives its width. A byte that is not UTF-8 counts as one character.
std::size_t take_character(std::string_view& text) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    return length > 0 ? static_cast<std::size_t>(utf8proc_charwidth(code)) : 1;
}

}  // namespace

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) width += take_character(text);
    return width;
}

std::string shortened(std::string text, std::size_t width, std::string_view mark) {
    if (display_width(text) <= width) return text;
    std::string_view rest = text;
    std::size_t kept_bytes = 0;
    for (std::size_t used = mark.size(); !rest.empty() && (used += take_character(rest)) <= width;)
        kept_bytes = text.size() - rest.size();
    text.resize(kept_bytes);
    return text.append(mark);
}

void Columns::add(std::vector<std::string> cells) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
        cells[column] = escaped(cells[column]);
        widths_.at(column) = std::max(widths_.at(column), display_width(cells[column]));
    }
    rows_.push_back(std::move(cells));
}

std::size_t Columns::start_of(std::size_t column) const {
    std::size_t start = 0;
    for (std::size_t earlier = 0; earlier < column; ++earlier) start += widths_[earlier] + gap_.size();
    return start;
}

std::string Columns::text(std::string_view indent) const {
    std::string text;
    for (const std::vector<std::string>& cells : rows_) {
        std::string line(indent);
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const std::string padding(widths_[column] - display_width(cells[column]), ' ');
            line += alignments_[column] == '<' ? cells[column] + padding : padding + cells[column];
            line += gap_;
        }
        line.erase(line.find_last_not_of(' ') + 1);
        text += line + "\n";
    }
    return text;
}

}  // namespace mc::census
