#include "compiler/support/render.hpp"

#include <utf8proc.h>

#include <algorithm>

namespace mc::compiler {
namespace {

constexpr std::size_t kMostErrorsShown = 50;
constexpr std::uint32_t kWidestExcerpt = 160;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Empty past the end of the file.
std::string_view source_line(std::string_view text, std::uint32_t line) {
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    for (; line > 1; --line) {
        const std::size_t end = text.find('\n');
        if (end == std::string_view::npos) return {};
        text.remove_prefix(end + 1);
    }
    text = text.substr(0, text.find('\n'));
    return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

// One column of a source line as a terminal shows it.
struct Cell {
    std::string_view text;
    std::size_t width = 1;
};

// Tabs become blanks, and control characters question marks, so that a file cannot command the terminal.
std::vector<Cell> cells_of(std::string_view line, std::size_t most) {
    std::vector<Cell> cells;
    while (!line.empty() && cells.size() < most) {
        utf8proc_int32_t code = 0;
        const auto decoded = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(line.data()),
                                              static_cast<utf8proc_ssize_t>(line.size()), &code);
        const std::size_t size = decoded > 0 ? static_cast<std::size_t>(decoded) : 1;
        if (code == '\t') {
            cells.resize(cells.size() / 8 * 8 + 8, Cell{" "});
        } else if (decoded <= 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC) {
            cells.push_back({"?"});
        } else {
            cells.push_back({line.substr(0, size), static_cast<std::size_t>(utf8proc_charwidth(code))});
        }
        line.remove_prefix(size);
    }
    return cells;
}

std::string excerpt(const Span& span, const Sources& sources) {
    const auto source = sources.find(span.file);
    if (source == sources.end() || span.first.line == 0) return "";
    const std::size_t first = std::max(span.first.column, 1U) - 1;
    const std::size_t begin = first < kWidestExcerpt - 20 ? 0 : first - kWidestExcerpt / 2;
    const std::size_t end = begin + kWidestExcerpt;
    const std::vector<Cell> cells = cells_of(source_line(source->second, span.first.line), end + 1);
    if (cells.size() <= begin) return "";

    const std::size_t past = span.last.line == span.first.line ? span.last.column : cells.size();
    std::string text = begin > 0 ? "..." : "";
    std::string marks(text.size(), ' ');
    for (std::size_t column = begin; column < std::min(end, cells.size()); ++column) {
        text += cells[column].text;
        if (column < std::max(first, past)) marks.append(cells[column].width, column < first ? ' ' : '^');
    }
    if (cells.size() > end) text += "...";
    if (!marks.ends_with('^')) marks += '^';
    const std::string number = std::to_string(span.first.line);
    return " " + number + " | " + text + "\n" + std::string(number.size() + 1, ' ') + " | " + marks + "\n";
}

std::string place_of(const Span& span) {
    if (span.file.empty()) return "";
    if (span.first.line == 0) return span.file.str() + ": ";
    return span.file.str() + ":" + std::to_string(span.first.line) + ":" + std::to_string(span.first.column) + ": ";
}

// Files keep the order in which they were first complained of, which is that of compilation.
std::vector<const Diagnostic*> in_reading_order(const Diagnostics& diagnostics) {
    std::vector<const Diagnostic*> errors;
    std::unordered_map<Symbol, std::size_t> file_order;
    for (const Diagnostic& error : diagnostics.errors()) {
        file_order.try_emplace(error.span.file, file_order.size());
        errors.push_back(&error);
    }
    const auto key = [&](const Diagnostic* error) {
        return std::pair(file_order[error->span.file], error->span.first);
    };
    std::stable_sort(errors.begin(), errors.end(), [&](auto* a, auto* b) { return key(a) < key(b); });
    const auto same = [](auto* a, auto* b) { return a->span == b->span && a->message == b->message; };
    errors.erase(std::unique(errors.begin(), errors.end(), same), errors.end());
    return errors;
}

}  // namespace

std::string render(const Diagnostics& diagnostics, const Sources& sources) {
    const std::vector<const Diagnostic*> errors = in_reading_order(diagnostics);
    std::string text;
    for (std::size_t index = 0; index < std::min(errors.size(), kMostErrorsShown); ++index) {
        const Diagnostic& error = *errors[index];
        if (index > 0) text += "\n";
        text += place_of(error.span) + "error: " + error.message + "\n" + excerpt(error.span, sources);
        for (const Hint& hint : error.hints) {
            text += "  " + place_of(hint.span) + "hint: " + hint.text + "\n" + excerpt(hint.span, sources);
        }
    }
    if (errors.size() > kMostErrorsShown) {
        text += "\nFurther errors not shown: " + std::to_string(errors.size() - kMostErrorsShown) + "\n";
    }
    return text;
}

}  // namespace mc::compiler
