#include "compiler/project/fields.hpp"

#include <algorithm>
#include <cctype>

#include "compiler/parse/source.hpp"
#include "compiler/support/files.hpp"

namespace mc::compiler::project {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";
constexpr int kDeepestSection = 100;

struct FieldLine {
    std::uint32_t number = 0;
    int indent = 0;
    std::string_view text;
    bool follows_brace = false;  // It is the rest of a line, so a closing brace ends a field's value.
};

// `--` starts a comment only as a word of its own, since options start with it too.
std::string_view without_comment(std::string_view text) {
    for (std::size_t at = text.find("--"); at != std::string_view::npos; at = text.find("--", at + 1)) {
        const auto is_blank = [&](std::size_t index) { return kBlanks.find(text[index]) != std::string_view::npos; };
        if (at == 0 || (is_blank(at - 1) && (at + 2 == text.size() || is_blank(at + 2)))) {
            return trimmed(text.substr(0, at));
        }
    }
    return text;
}

std::vector<FieldLine> significant_lines(std::string_view text) {
    constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
    std::vector<FieldLine> lines;
    for (std::uint32_t number = 1; !text.empty(); ++number) {
        std::string_view line = take_line(text);
        int indent = 0;
        while (line.starts_with(' ') || line.starts_with('\t') || line.starts_with(kNoBreakSpace)) {
            indent = line.starts_with('\t') ? indent / 8 * 8 + 8 : indent + 1;
            line.remove_prefix(line.starts_with(kNoBreakSpace) ? kNoBreakSpace.size() : 1);
        }
        line = without_comment(trimmed(line));
        if (!line.empty()) lines.push_back({number, indent, line});
    }
    return lines;
}

class FieldParser {
public:
    FieldParser(Symbol file, std::string_view text) : file_(file), lines_(significant_lines(text)) {}

    std::vector<Field> file() {
        std::vector<Field> fields = block(-1, 0);
        if (!at_end()) project_error(span_of(1), "this '}' closes nothing");
        return fields;
    }

private:
    bool at_end() const { return next_ == lines_.size(); }
    FieldLine& line() { return lines_[next_]; }

    Span span_of(std::size_t length) {
        const auto column = static_cast<std::uint32_t>(line().indent + 1);
        return {file_, {line().number, column}, {line().number, column + static_cast<std::uint32_t>(length) - 1}};
    }

    void consume(std::size_t length) {
        line().text = trimmed(line().text.substr(length));
        if (line().text.empty()) ++next_;
    }

    std::vector<Field> block(int outer_indent, int depth) {
        std::vector<Field> fields;
        while (!at_end() && line().indent > outer_indent && !line().text.starts_with('}')) {
            if (depth > kDeepestSection) project_error(span_of(1), "sections nest deeper than the limit of 100");
            fields.push_back(field(depth));
        }
        return fields;
    }

    Field field(int depth) {
        const FieldLine first = line();
        const auto length = static_cast<std::size_t>(
            std::ranges::find_if(first.text, [](unsigned char c) { return !std::isalnum(c) && c != '-' && c != '_'; }) -
            first.text.begin());
        if (length == 0) project_error(span_of(1), "expected the name of a field or a section");
        Field made{span_of(length), lower_case(first.text.substr(0, length)), ""};
        const std::string_view rest = trimmed(first.text.substr(length));
        if (rest.starts_with(':')) {
            value(made, first, static_cast<std::size_t>(rest.data() - first.text.data()) + 1);
            return made;
        }
        made.is_section = true;
        const std::size_t brace = std::min(first.text.find('{'), first.text.size());
        made.value = trimmed(first.text.substr(length, brace - length));
        consume(brace);
        if (at_end() || !line().text.starts_with('{')) {
            made.children = block(first.indent, depth + 1);
            return made;
        }
        line().follows_brace = true;
        consume(1);
        made.children = block(-1, depth + 1);
        if (at_end()) project_error(made.span, "the '{' of this section has no matching '}'");
        consume(1);
        return made;
    }

    void value(Field& made, const FieldLine& first, std::size_t start) {
        const std::size_t end = first.follows_brace ? first.text.find('}') : std::string_view::npos;
        made.value = trimmed(first.text.substr(start, end - start));
        consume(std::min(end, first.text.size()));
        if (end != std::string_view::npos) return;
        const bool is_braced = made.value == "{";
        if (is_braced) made.value.clear();
        for (; !at_end() && (is_braced ? !line().text.starts_with('}') : line().indent > first.indent); ++next_) {
            made.value.append(made.value.empty() ? "" : "\n").append(line().text);
        }
        if (is_braced && !at_end()) consume(1);
    }

    Symbol file_;
    std::vector<FieldLine> lines_;
    std::size_t next_ = 0;
};

std::vector<std::string> split_words(std::string_view value, std::string_view separators) {
    std::vector<std::string> words;
    for (std::size_t at = 0; (at = value.find_first_not_of(separators, at)) != std::string_view::npos;) {
        std::string& word = words.emplace_back();
        if (value[at] != '"') {
            word = value.substr(at, value.find_first_of(separators, at) - at);
            at += word.size();
            continue;
        }
        for (++at; at < value.size() && value[at] != '"'; ++at) {
            if (value[at] == '\\' && at + 1 < value.size()) ++at;
            word += value[at];
        }
        ++at;
    }
    return words;
}

}  // namespace

void project_error(const Span& span, std::string message, std::string hint) {
    Diagnostic diagnostic{span, std::move(message), {}};
    if (!hint.empty()) diagnostic.add_hint(std::move(hint));
    throw ProjectError{std::move(diagnostic)};
}

std::vector<Field> read_fields(const std::string& path, Sources& sources) {
    const Symbol file(path);
    std::error_code error;
    sources[file] = read_file(path, error);
    if (error) project_error({file, {}, {}}, why_unreadable(error));
    const std::string text = with_plain_lines(sources[file]);
    return FieldParser(file, text).file();
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::vector<std::string> options_in(std::string_view value) { return split_words(value, kBlanks); }

std::vector<std::string> words_in(std::string_view value) { return split_words(value, " \t\r\n,"); }

std::vector<std::string> items_in(std::string_view value) {
    std::vector<std::string> items;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at <= value.size(); ++at) {
        const char c = at < value.size() ? value[at] : ',';
        if (c == '(' || c == '{') ++depth;
        if (c == ')' || c == '}') --depth;
        if (c != ',' || (depth > 0 && at < value.size())) continue;
        const std::string_view item = trimmed(value.substr(start, at - start));
        if (!item.empty()) items.emplace_back(item);
        start = at + 1;
    }
    return items;
}

}  // namespace mc::compiler::project
