// CPP, through the system's `cpp` in the mode that GHC uses.
#include <charconv>
#include <filesystem>
#include <optional>

#include "compiler/parse/source.hpp"
#include "compiler/support/child_process.hpp"

namespace mc::compiler {
namespace {

std::vector<std::string> cpp_arguments(const FileSettings& settings) {
    std::vector<std::string> arguments = {"cpp", "-traditional",      "-undef", "-nostdinc", "-w",
                                          "-x",  "assembler-with-cpp"};
    for (const std::string& macro : settings.macros) arguments.push_back("-D" + macro);
    for (const std::string& directory : settings.include_directories) {
        std::error_code ignored;
        arguments.push_back("-I" + std::filesystem::absolute(directory, ignored).string());
    }
    arguments.emplace_back("-");
    return arguments;
}

// `cpp` looks for the includes of its standard input in its working directory, so it runs in that of the file.
ChildOutcome run_cpp(Symbol file, std::string_view text, const FileSettings& settings) {
    try {
        return run_child(cpp_arguments(settings), std::filesystem::path(file.view()).parent_path(), text);
    } catch (const std::system_error& error) {
        const bool is_absent = error.code() == std::errc::no_such_file_or_directory;
        syntax_error({file, {1, 1}, {1, 1}}, std::string("this file needs CPP, but ") + error.what(),
                     is_absent ? "install the C preprocessor (Debian package cpp)" : "");
    }
}

// The name, from our working directory, of a file that `cpp` mentions.
Symbol file_named_by_cpp(std::string_view name, Symbol main_file) {
    if (name == "<stdin>") return main_file;
    return Symbol((std::filesystem::path(main_file.view()).parent_path() / name).string());
}

// Removes a trailing `:NUMBER`, if there is one.
std::optional<std::uint32_t> take_trailing_number(std::string_view& place) {
    const std::size_t colon = place.rfind(':');
    if (colon == std::string_view::npos) return std::nullopt;
    std::uint32_t number = 0;
    const char* const end = place.data() + place.size();
    if (std::from_chars(place.data() + colon + 1, end, number).ptr != end) return std::nullopt;
    place = place.substr(0, colon);
    return number;
}

// Finds the first `FILE:LINE[:COLUMN]: [fatal ]error: CAUSE`.
[[noreturn]] void report_cpp_failure(Symbol file, std::string_view complaints) {
    for (std::string_view rest = complaints; !rest.empty();) {
        const std::string_view line = take_line(rest);
        for (const std::string_view separator : {": error: ", ": fatal error: "}) {
            const std::size_t found = line.find(separator);
            if (found == std::string_view::npos) continue;
            std::string_view place = line.substr(0, found);
            const auto last_number = take_trailing_number(place);
            if (!last_number) continue;
            Position position{take_trailing_number(place).value_or(*last_number), 1};
            // In traditional mode, a missing include is blamed on the line after the directive.
            if (separator == ": fatal error: " && position.line > 1) --position.line;
            syntax_error({file_named_by_cpp(place, file), position, position},
                         "cpp: " + std::string(line.substr(found + separator.size())));
        }
    }
    syntax_error({file, {1, 1}, {1, 1}}, "cpp failed: " + std::string(take_line(complaints)));
}

// Reads `# LINE "FILE" FLAGS`.
std::optional<LineOrigin> line_marker(std::string_view line, Symbol main_file) {
    if (!line.starts_with("# ")) return std::nullopt;
    LineOrigin origin;
    const auto [after_number, error] = std::from_chars(line.data() + 2, line.data() + line.size(), origin.line);
    line.remove_prefix(static_cast<std::size_t>(after_number - line.data()));
    if (error != std::errc() || !line.starts_with(" \"")) return std::nullopt;
    std::string name;
    for (std::size_t index = 2; index < line.size() && line[index] != '"'; ++index) {
        if (line[index] == '\\' && index + 1 < line.size()) ++index;
        name += line[index];
    }
    origin.file = file_named_by_cpp(name, main_file);
    return origin;
}

}  // namespace

SourceText preprocess(Symbol file, std::string_view text, const FileSettings& settings) {
    const ChildOutcome outcome = run_cpp(file, text, settings);
    if (!outcome.succeeded) report_cpp_failure(file, outcome.complaints);
    SourceText source = SourceText::of_file(file, "");
    for (std::string_view rest = outcome.output; !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (std::optional<LineOrigin> origin = line_marker(line, file)) {
            origin->offset = source.text.size();
            // A marker's flag 1 means that a file is entered.
            const bool enters = line.substr(line.rfind('"')).starts_with("\" 1");
            if (enters) source.included_files.push_back(origin->file);
            if (source.origins.back().offset == origin->offset) source.origins.pop_back();
            source.origins.push_back(*origin);
        } else {
            source.text.append(line).append("\n");
        }
    }
    return source;
}

}  // namespace mc::compiler
