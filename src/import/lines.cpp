#include "import/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace mc::import {
namespace {

constexpr std::string_view kBlanks = " \t\r";

std::string_view without_blanks_at_end(std::string_view text) {
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

template <class Number>
std::optional<Number> number_in(std::string_view word, Number largest) {
    Number number{};
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    if (error != std::errc{} || end != word.end() || word.starts_with('-') || !(number <= largest)) return std::nullopt;
    return number;
}

}  // namespace

bool Lines::advance() {
    while (!rest_.empty()) {
        const std::string_view whole = rest_.substr(0, rest_.find('\n'));
        const bool is_last = whole.size() == rest_.size();
        rest_.remove_prefix(whole.size() + (is_last ? 0 : 1));
        if (without_blanks_at_end(whole).empty()) continue;
        line_ = without_blanks_at_end(whole);
        is_unfinished_ = is_last;
        return true;
    }
    return false;
}

census::Problem Lines::problem_at(const char* place, const std::string& what) const {
    const std::string_view before(text_.data(), place);
    const std::size_t line_start = before.rfind('\n') + 1;  // 0 if there is no newline.
    return {fmt::format("{}:{}:{}: {}", path_, std::count(before.begin(), before.end(), '\n') + 1,
                        before.size() - line_start + 1, what)};
}

std::string_view trimmed(std::string_view text) {
    return without_blanks_at_end(text.substr(std::min(text.size(), text.find_first_not_of(kBlanks))));
}

std::string_view take_first_word(std::string_view& text) {
    text = trimmed(text);
    const std::string_view word = text.substr(0, text.find_first_of(kBlanks));
    text = trimmed(text.substr(word.size()));
    return word;
}

std::string_view take_last_word(std::string_view& text) {
    text = trimmed(text);
    const std::string_view word = text.substr(text.find_last_of(kBlanks) + 1);
    text = trimmed(text.substr(0, text.size() - word.size()));
    return word;
}

std::optional<std::uint64_t> count_in(std::string_view word) { return number_in(word, kLargestCount); }

std::optional<double> decimal_in(std::string_view word, double largest) { return number_in(word, largest); }

}  // namespace mc::import
