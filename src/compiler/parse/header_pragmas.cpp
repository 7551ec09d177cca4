// The pragmas at the top of a file, which decide how the rest is read.
#include "compiler/parse/scanner.hpp"

namespace mc::compiler {
namespace {

void apply_extension(std::string_view name, const Span& span, FileSettings& settings) {
    if (settings.extensions.apply(name)) return;
    Diagnostic error{span, "the language extension " + quote(name) + " is not supported", {}};
    error.add_hint("docs/language.md lists the supported extensions").add_hint(std::string(kWayRoundByGhc));
    throw SyntaxError{std::move(error)};
}

void read_language_pragma(Scanner& scanner, FileSettings& settings) {
    do {
        scanner.skip_blanks_and_comments();
        const Scanner start = scanner;
        const std::string_view name = scanner.take_while(continues_name);
        if (name.empty()) syntax_error(scanner.here(), "expected the name of an extension in this LANGUAGE pragma");
        apply_extension(name, scanner.span_since(start), settings);
        scanner.skip_blanks_and_comments();
    } while (scanner.accept(","));
    if (!scanner.accept("#-}")) syntax_error(scanner.here(), "expected ',' or '#-}' in this LANGUAGE pragma");
}

// Options that concern GHC's warnings, optimiser or linker mean nothing here.
void apply_option(std::string_view option, const Span& span, FileSettings& settings) {
    if (option == "-cpp") settings.extensions.set(Extension::CPP);
    if (option == "-fno-implicit-prelude") settings.extensions.set(Extension::ImplicitPrelude, false);
    if (option == "-fno-monomorphism-restriction") settings.extensions.set(Extension::MonomorphismRestriction, false);
    if (option == "-fglasgow-exts") settings.extensions.apply_glasgow_extensions();
    if (option == "-fdefer-type-errors") settings.extensions.set(Extension::DeferTypeErrors);
    if (option == "-fno-defer-type-errors") settings.extensions.set(Extension::DeferTypeErrors, false);
    if (option.size() <= 2) return;
    if (option.starts_with("-X")) apply_extension(option.substr(2), span, settings);
    if (option.starts_with("-D")) settings.macros.emplace_back(option.substr(2));
    if (option.starts_with("-I")) settings.include_directories.emplace_back(option.substr(2));
}

void read_options_pragma(Scanner& scanner, const Span& opening, FileSettings& settings) {
    const auto is_space = [](char32_t code) { return classify(code) == CharacterClass::Space; };
    for (scanner.take_while(is_space); !scanner.accept("#-}"); scanner.take_while(is_space)) {
        if (scanner.at_end()) syntax_error(opening, "unterminated pragma: this '{-#' has no matching '#-}'");
        const Scanner start = scanner;
        const auto option =
            scanner.take_while([&](char32_t code) { return !is_space(code) && !scanner.looking_at("#-}"); });
        apply_option(option, scanner.span_since(start), settings);
    }
}

void read_leading_pragmas(Scanner scanner, FileSettings& settings) {
    for (scanner.skip_blanks_and_comments(); scanner.looking_at("{-#"); scanner.skip_blanks_and_comments()) {
        const Scanner start = scanner;
        const std::string name = scanner.take_pragma_name();
        if (name == "LANGUAGE") {
            read_language_pragma(scanner, settings);
        } else if (name == "OPTIONS" || name == "OPTIONS_GHC") {
            read_options_pragma(scanner, start.here(), settings);
        } else {
            scanner = start;
            scanner.skip_block_comment();
        }
    }
}

}  // namespace

FileSettings read_header_pragmas(const SourceText& source, FileSettings settings) {
    for (std::size_t origin = 0; origin < source.origins.size(); ++origin) {
        const bool starts_included_file =
            source.origins[origin].line == 1 && source.origins[origin].file != source.origins.front().file;
        if (origin == 0 || starts_included_file) read_leading_pragmas(Scanner(source, origin), settings);
    }
    return settings;
}

}  // namespace mc::compiler
