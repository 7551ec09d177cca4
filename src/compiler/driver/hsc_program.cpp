#include "compiler/driver/hsc_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace mc::compiler {
namespace {

// `#NAME ARGUMENTS` becomes `hsc_NAME(ARGUMENTS)`. It comes after the file's own includes, whose feature macros count.
constexpr std::string_view kHscDirectives = R"c(
#include <ctype.h>
#include <stddef.h>
#include <stdio.h>
#include <HsFFI.h>
static int hsc_line = 1;
static void hsc_text(int line, const char *text) {
    for (; hsc_line < line; ++hsc_line) putchar('\n');
    for (; *text; ++text) hsc_line += putchar(*text) == '\n';
}
static void hsc_string(const char *text) {
    putchar('"');
    for (; *text; ++text) printf("\\%d\\&", (unsigned char)*text);
    putchar('"');
}
static void hsc_camel_case(const char *name) {
    for (int capital = 0; *name; capital = *name++ == '_')
        if (*name != '_') putchar(capital ? toupper(*name) : tolower(*name));
}
#define hsc_printf(...) printf(__VA_ARGS__)
#define hsc_const(...) \
    ((__VA_ARGS__) < 0 ? printf("%lld", (long long)(__VA_ARGS__)) : printf("%llu", (unsigned long long)(__VA_ARGS__)))
#define hsc_const_str(...) hsc_string(__VA_ARGS__)
#define hsc_size(...) printf("(%zu)", sizeof(__VA_ARGS__))
#define hsc_offset(type, field) printf("(%zu)", offsetof(type, field))
#define hsc_peek(type, field) printf("(\\hsc_ptr -> peekByteOff hsc_ptr %zu)", offsetof(type, field))
#define hsc_poke(type, field) printf("(\\hsc_ptr -> pokeByteOff hsc_ptr %zu)", offsetof(type, field))
#define hsc_ptr(type, field) printf("(\\hsc_ptr -> hsc_ptr `plusPtr` %zu)", offsetof(type, field))
#define hsc_type(...) \
    ((__VA_ARGS__)1.5 != (__VA_ARGS__)1 && (__VA_ARGS__)1.5 > 1 ? printf(sizeof(__VA_ARGS__) == 4 ? "Float" : "Double") \
     : printf("%s%zu", (__VA_ARGS__)-1 < (__VA_ARGS__)0 ? "Int" : "Word", 8 * sizeof(__VA_ARGS__)))
#ifndef hsc_alignment
#define hsc_alignment(...) printf("%zu", _Alignof(__VA_ARGS__))
#endif
)c";

constexpr std::array<std::string_view, 8> kHscConditionals = {"if",   "ifdef", "ifndef", "elif",
                                                              "else", "endif", "error",  "warning"};

bool is_hsc_symbol(char c) { return std::string_view("!#$%&*+./<=>?@\\^|-~:").find(c) != std::string_view::npos; }
bool is_hsc_letter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::string c_string(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text)
        literal += is_hsc_letter(c) || c == ' ' ? std::string(1, c) : fmt::format("\\{:03o}", std::uint8_t(c));
    return literal + '"';
}

// Up to the first `separator` outside brackets, without blanks around it. It is taken off `rest`.
std::string take_c_item(std::string_view& rest, char separator) {
    std::size_t end = 0;
    for (int depth = 0; end < rest.size() && (depth > 0 || rest[end] != separator); ++end)
        depth += static_cast<int>(rest[end] == '(') - static_cast<int>(rest[end] == ')');
    std::string item(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
    item.erase(item.find_last_not_of(" \t") + 1);
    return item.erase(0, item.find_first_not_of(" \t"));
}

// `TYPE, CONSTRUCTOR, ITEM, ...`, where an item is `name = EXPRESSION` or a C name. All goes on one line.
std::string enumeration_statements(std::string_view arguments) {
    const std::string type = take_c_item(arguments, ',');
    const std::string constructor = take_c_item(arguments, ',');
    std::string statements;
    while (!arguments.empty()) {
        const std::string item = take_c_item(arguments, ',');
        if (item.empty()) continue;
        std::string_view value = item;
        const std::string name = c_string(take_c_item(value, '='));
        statements += fmt::format(
            R"c(printf("{4}"); {0}; printf(" :: %s; ", {1}); {0}; printf(" = %s (", {2}); hsc_const({3}); putchar(')');)c",
            value.empty() ? "hsc_camel_case(" + name + ")" : "fputs(" + name + ", stdout)", c_string(type),
            c_string(constructor), value.empty() ? item : value, statements.empty() ? "" : "; ");
    }
    return statements;
}

class HscTranslator {
public:
    HscTranslator(std::string_view source, const std::string& path) : rest_(source), path_(c_string(path)) {}

    std::string run() {
        while (!rest_.empty()) step();
        flush_text();
        return fmt::format("{}{}int main(void) {{\n{}return 0;\n}}\n", header_, kHscDirectives, body_);
    }

private:
    // Only a `#` that is a whole operator starts a directive.
    void step() {
        if (rest_.starts_with("{-")) return copy(block_comment_size());
        if (rest_.front() == '"' || rest_.front() == '\'') return copy(literal_size());
        if (is_hsc_letter(rest_.front())) return copy(run_size([](char c) { return is_hsc_letter(c) || c == '\''; }));
        const std::string_view symbol = rest_.substr(0, run_size(is_hsc_symbol));
        if (symbol == "#") return directive();
        if (symbol.size() > 1 && symbol.find_first_not_of('-') == std::string_view::npos) return copy(rest_.find('\n'));
        if (symbol.empty()) return copy(1);
        for (std::size_t at = 0; at < symbol.size(); at += symbol.substr(at).starts_with("##") ? 2 : 1)
            text_ += symbol[at];
        take(symbol.size());
    }

    void directive() {
        flush_text();
        const std::ptrdiff_t first_line = line_;
        const std::string place = fmt::format("#line {} {}\n", line_, path_);
        take(1);
        take(run_size([](char c) { return c == ' ' || c == '\t'; }));
        const bool is_braced = rest_.starts_with('{');
        if (is_braced) take(rest_.find_first_not_of("{ \t\n"));
        const std::string name(take(run_size(is_hsc_letter)));
        const std::string arguments = take_arguments(is_braced);
        if (is_braced) take(1);
        emit(name, arguments, place);
        // What follows a directive of several lines goes on where that began, and the lines are made up later.
        text_line_ = first_line;
    }

    void emit(const std::string& name, std::string_view arguments, const std::string& place) {
        const bool is_conditional = std::ranges::count(kHscConditionals, name) > 0;
        if (is_conditional || name == "include" || name == "define" || name == "undef") {
            const std::string line = fmt::format("{}#{} {}\n", place, name, arguments);
            header_ += line;
            if (is_conditional) body_ += line;
        } else if (name == "let") {
            const std::string head = take_c_item(arguments, '=');
            const std::size_t end = std::min(head.find(' '), head.size());
            header_ += fmt::format("{}#define hsc_{}({}) printf({})\n", place, head.substr(0, end), head.substr(end),
                                   arguments);
        } else if (name == "enum") {
            body_ += place + enumeration_statements(arguments) + "\n";
        } else {
            body_ += fmt::format("{}hsc_{}({});\n", place, name, arguments);
        }
    }

    // As one line. They end at a bracket that they did not open or, outside all brackets, with their line.
    std::string take_arguments(bool is_braced) {
        std::string arguments;
        for (int depth = 0; !rest_.empty();) {
            const char c = rest_.front();
            const bool closes = c == ')' || c == ']' || c == '}';
            if (depth == 0 && (closes || (c == '\n' && !is_braced))) break;
            depth += static_cast<int>(c == '(' || c == '[' || c == '{') - static_cast<int>(closes);
            if (c == '\n' || rest_.starts_with("\\\n")) {
                take(c == '\n' ? 1 : 2);
                arguments += ' ';
            } else {
                arguments += take(c == '"' || c == '\'' ? literal_size() : 1);
            }
        }
        return arguments;
    }

    // A quote that starts no character literal stands alone.
    std::size_t literal_size() const {
        const char quote = rest_.front();
        if (quote == '\'' && !rest_.starts_with("'\\")) return rest_.substr(1).find('\'') == 1 ? 3 : 1;
        std::size_t end = 1;
        while (end < rest_.size() && rest_[end] != quote) end += rest_[end] == '\\' ? 2 : 1;
        return end + 1;
    }

    std::size_t block_comment_size() const {
        std::size_t end = 2;
        for (int depth = 1; depth > 0 && end < rest_.size();) {
            const std::string_view pair = rest_.substr(end, 2);
            depth += static_cast<int>(pair == "{-") - static_cast<int>(pair == "-}");
            end += pair == "{-" || pair == "-}" ? 2 : 1;
        }
        return end;
    }

    std::size_t run_size(const auto& belongs) const {
        return static_cast<std::size_t>(std::ranges::find_if_not(rest_, belongs) - rest_.begin());
    }

    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        line_ += std::ranges::count(taken, '\n');
        return taken;
    }

    // Each line is printed with its number, so those that a directive took or left out are made up for.
    void copy(std::size_t size) {
        text_ += take(size);
        if (!text_.ends_with('\n')) return;
        flush_text();
        text_line_ = line_;
    }

    void flush_text() {
        body_ += fmt::format("hsc_text({}, {});\n", text_line_, c_string(text_));
        text_.clear();
    }

    std::string_view rest_;
    std::string path_;
    std::ptrdiff_t line_ = 1;
    std::string text_;  // The Haskell since the last directive.
    std::ptrdiff_t text_line_ = 1;
    std::string header_;
    std::string body_;
};

}  // namespace

std::string hsc_program(std::string_view source, const std::string& path) { return HscTranslator(source, path).run(); }

}  // namespace mc::compiler
