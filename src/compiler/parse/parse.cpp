#include "compiler/parse/parse.hpp"

#include <fstream>

#include "compiler/parse/parser.hpp"
#include "compiler/support/files.hpp"

namespace mc::compiler {
namespace {

// Only diagnostics quote these, so one that cannot be read is no error.
void remember_included_files(const SourceText& source, Sources& sources) {
    for (const Symbol file : source.included_files) {
        if (sources.contains(file)) continue;
        std::ifstream stream(file.str(), std::ios::binary);
        std::getline(stream, sources[file], '\0');
    }
}

ast::Module* parse_or_throw(Symbol file, const ParseOptions& options, Sources& sources, Arena& arena) {
    const std::string text = with_plain_lines(sources[file]);
    const bool is_literate = file.view().ends_with(".lhs") || file.view().ends_with(".lhs-boot");
    const FileSettings initial{options.extensions, options.include_directories, options.macros};

    SourceText source = SourceText::of_file(file, is_literate ? remove_prose(file, text, false) : text);
    FileSettings settings = read_header_pragmas(source, initial);
    if (settings.extensions.has(Extension::CPP)) {
        source = preprocess(file, is_literate ? remove_prose(file, text, true) : text, settings);
        remember_included_files(source, sources);
        settings = read_header_pragmas(source, initial);  // An included file or an `#if` may have added some.
    }
    return Parser(lex(source, settings.extensions, arena), settings.extensions, options.is_library, arena).module();
}

}  // namespace

ast::Module* parse(const std::string& path, std::string text, const ParseOptions& options, Sources& sources,
                   Arena& arena, Diagnostics& diagnostics) {
    const Symbol file(path);
    sources[file] = std::move(text);
    try {
        return parse_or_throw(file, options, sources, arena);
    } catch (SyntaxError& error) {
        Diagnostic& found = error.diagnostic;
        diagnostics.error(found.span, std::move(found.message)).hints = std::move(found.hints);
        return nullptr;
    }
}

}  // namespace mc::compiler
