// Literate source: Bird tracks and LaTeX `code` environments (Haskell 2010, section 10.4).
#include "compiler/parse/source.hpp"

namespace mc::compiler {
namespace {

enum class LiterateLine : std::uint8_t { Neutral, Prose, BirdTrack };

std::string_view without_margins(std::string_view line) {
    const std::size_t first = line.find_first_not_of(" \t\r\f");
    if (first == std::string_view::npos) return {};
    return line.substr(first, line.find_last_not_of(" \t\r\f") + 1 - first);
}

LiterateLine kind_of_line(std::string_view line) {
    if (line.starts_with('>')) return LiterateLine::BirdTrack;
    const std::string_view content = without_margins(line);
    if (content.empty() || content == "\\begin{code}" || line.starts_with('#')) return LiterateLine::Neutral;
    return LiterateLine::Prose;
}

}  // namespace

std::string remove_prose(Symbol file, std::string_view text, bool keep_cpp_directives) {
    const auto start_of = [&](std::uint32_t line) { return Span{file, {line, 1}, {line, 1}}; };
    std::string code;
    std::uint32_t environment_line = 0;  // Of the open `\begin{code}`, if any.
    LiterateLine previous = LiterateLine::Neutral;
    for (std::uint32_t number = 1; !text.empty(); ++number, code += '\n') {
        const std::string_view line = take_line(text);
        const std::string_view content = without_margins(line);
        if (environment_line != 0) {
            if (content.starts_with("\\end{code}")) {
                environment_line = 0;
            } else {
                code += line;
            }
            continue;
        }
        const LiterateLine kind = kind_of_line(line);
        if (kind != previous && kind != LiterateLine::Neutral && previous != LiterateLine::Neutral) {
            syntax_error(start_of(kind == LiterateLine::BirdTrack ? number : number - 1),
                         "a program line is next to a comment line",
                         "put a blank line between them, or start both with '>'");
        }
        previous = kind;
        if (kind == LiterateLine::BirdTrack) code.append(" ").append(line.substr(1));
        if (keep_cpp_directives && line.starts_with('#') && !line.starts_with("#!")) code += line;
        if (content == "\\begin{code}") environment_line = number;
        if (content == "\\end{code}") syntax_error(start_of(number), "\\end{code} has no \\begin{code}");
    }
    if (environment_line != 0) syntax_error(start_of(environment_line), "\\begin{code} has no \\end{code}");
    if (code.find_first_not_of('\n') == std::string::npos) {
        syntax_error(start_of(1), "this literate file has no code",
                     "start code lines with '>', put them in \\begin{code}, or name the file .hs");
    }
    return code;
}

}  // namespace mc::compiler
