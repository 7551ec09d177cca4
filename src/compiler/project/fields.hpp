// The syntax that .cabal files and cabal.project share: fields and sections, nested by indentation or by braces.
#pragma once

#include <string>
#include <vector>

#include "compiler/support/render.hpp"

namespace mc::compiler::project {

// Ends the planning at its first error. `make_plan` catches it, so it never leaves this directory.
struct ProjectError {
    Diagnostic diagnostic;
};

[[noreturn]] void project_error(const Span& span, std::string message, std::string hint = "");

// `name: value`, or a section: `name value` and the fields under it.
struct Field {
    Span span;         // Of the name.
    std::string name;  // In lower case.
    std::string value;
    bool is_section = false;
    std::vector<Field> children = {};
};

// Adds the file's text to `sources`.
std::vector<Field> read_fields(const std::string& path, Sources& sources);

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

// Split at blanks. A word in double quotes may hold some.
std::vector<std::string> options_in(std::string_view value);
// Likewise, and at commas.
std::vector<std::string> words_in(std::string_view value);
// Split at the commas that are outside brackets, and trimmed. None is empty.
std::vector<std::string> items_in(std::string_view value);

}  // namespace mc::compiler::project
