// The text that the lexer reads, and the steps that make it from a file.
#pragma once

#include <string>
#include <vector>

#include "compiler/support/diagnostics.hpp"
#include "compiler/syntax/extensions.hpp"

namespace mc::compiler {

// Ends the parse of a file at its first error. `parse` catches it, so it never leaves this directory.
struct SyntaxError {
    Diagnostic diagnostic;
};

[[noreturn]] inline void syntax_error(const Span& span, std::string message, std::string hint = "") {
    Diagnostic diagnostic{span, std::move(message), {}};
    if (!hint.empty()) diagnostic.add_hint(std::move(hint));
    throw SyntaxError{std::move(diagnostic)};
}

// Where a run of lines came from.
struct LineOrigin {
    std::size_t offset = 0;  // Of the run's first line in the text.
    Symbol file;
    std::uint32_t line = 1;
};

struct SourceText {
    std::string text;
    std::vector<LineOrigin> origins;  // Ascending; the first is at offset 0.
    std::vector<Symbol> included_files = {};

    static SourceText of_file(Symbol file, std::string text) { return {std::move(text), {{0, file, 1}}}; }
};

// Removes the first line from `text`, and returns it without its newline.
inline std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size() < text.size() ? line.size() + 1 : line.size());
    return line;
}

// Blanks the prose of a literate file, so that the code keeps its lines and columns.
std::string remove_prose(Symbol file, std::string_view text, bool keep_cpp_directives);

struct FileSettings {
    Extensions extensions;
    std::vector<std::string> include_directories;
    std::vector<std::string> macros;  // `NAME` or `NAME=VALUE`.
};

// Applies the LANGUAGE and OPTIONS pragmas that precede the first token of the file, or of a file that it includes.
FileSettings read_header_pragmas(const SourceText& source, FileSettings settings);

// Runs the system's `cpp`.
SourceText preprocess(Symbol file, std::string_view text, const FileSettings& settings);

}  // namespace mc::compiler
