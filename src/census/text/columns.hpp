// Text in aligned columns.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace mc::census {

// How many cells of a terminal UTF-8 text takes.
std::size_t display_width(std::string_view text);

// If `text` is wider than `width`, as much of it as leaves room for `mark`, and then the mark.
std::string shortened(std::string text, std::size_t width, std::string_view mark = "...");

class Columns {
public:
    // `alignments` has '<' or '>' for each column.
    Columns(std::string alignments, std::string gap) : alignments_(std::move(alignments)), gap_(std::move(gap)) {}

    // A row may have fewer cells than there are columns. One with none is a blank line.
    void add(std::vector<std::string> cells);

    std::size_t start_of(std::size_t column) const;
    std::string text(std::string_view indent = "") const;

private:
    std::string alignments_;
    std::string gap_;
    std::vector<std::size_t> widths_ = std::vector<std::size_t>(alignments_.size(), 0);
    std::vector<std::vector<std::string>> rows_;
};

}  // namespace mc::census
