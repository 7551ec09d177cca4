// A text file, line by line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "census/result.hpp"

namespace mc::import {

class Lines {
public:
    Lines(std::string path, std::string_view text) : path_(std::move(path)), text_(text), rest_(text) {}

    // Moves to the next line that is not blank, if there is one.
    bool advance();

    std::string_view line() const { return line_; }  // With its indentation, and no blanks at its end.
    std::string_view from_here() const { return text_.substr(line_.data() - text_.data()); }
    std::size_t offset() const { return text_.size() - rest_.size(); }  // Of the next line.

    // Whether the file ends in this line with no newline, so that some of the line may be lost.
    bool is_unfinished() const { return is_unfinished_; }

    // Each starts with `PATH:LINE:COLUMN: `. `place` points into the text, or just past it.
    census::Problem problem_at(const char* place, const std::string& what) const;
    census::Problem problem(const std::string& what) const { return problem_at(line_.data(), what); }

private:
    std::string path_;
    std::string_view text_;
    std::string_view rest_;
    std::string_view line_ = text_.substr(0, 0);
    bool is_unfinished_ = false;
};

std::string_view trimmed(std::string_view text);

// Each removes a word and the blanks around it. The word is empty if there is none.
std::string_view take_first_word(std::string_view& text);
std::string_view take_last_word(std::string_view& text);

// No count is taken to be larger, which leaves room for sums.
inline constexpr std::uint64_t kLargestCount = std::uint64_t{1} << 56;

std::optional<std::uint64_t> count_in(std::string_view word);
std::optional<double> decimal_in(std::string_view word, double largest);

}  // namespace mc::import
