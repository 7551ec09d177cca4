// CPP, through the system's `cpp` in the mode that GHC uses.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <optional>

#include "compiler/parse/source.hpp"

namespace mc::compiler {
namespace {

// Files, unlike pipes, cannot fill up while we are busy with another of the child's streams.
class ScratchFile {
public:
    ScratchFile(const Span& blame, std::string_view content) : file_(std::tmpfile(), &std::fclose) {
        if (!file_ || std::fwrite(content.data(), 1, content.size(), file_.get()) != content.size() ||
            std::fseek(file_.get(), 0, SEEK_SET) != 0) {
            syntax_error(blame, std::string("cannot write a temporary file for cpp: ") + std::strerror(errno));
        }
    }

    int descriptor() const { return fileno(file_.get()); }

    std::string content() const {
        std::string text;
        char buffer[4096];
        ssize_t size = 0;
        while ((size = pread(descriptor(), buffer, sizeof buffer, static_cast<off_t>(text.size()))) > 0) {
            text.append(buffer, static_cast<std::size_t>(size));
        }
        return text;
    }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

struct CppOutcome {
    bool succeeded = false;
    std::string output;
    std::string complaints;
};

std::vector<std::string> cpp_arguments(const FileSettings& settings) {
    std::vector<std::string> arguments = {
        "cpp",
        "-traditional",
        "-undef",
        "-nostdinc",
        "-w",
        "-x",
        "assembler-with-cpp",
        "-D__GLASGOW_HASKELL__=900",
        "-DMIN_VERSION_GLASGOW_HASKELL(a,b,c,d)=((a)<9||(a)==9&&(b)==0&&(c)<=2)",
        "-DMIN_VERSION_base(a,b,c)=((a)<4||(a)==4&&(b)<=15)",
    };
    for (const std::string& macro : settings.macros) arguments.push_back("-D" + macro);
    for (const std::string& directory : settings.include_directories) {
        std::error_code ignored;
        arguments.push_back("-I" + std::filesystem::absolute(directory, ignored).string());
    }
    arguments.emplace_back("-");
    return arguments;
}

// `cpp` looks for the includes of its standard input in its working directory, so it runs in that of the file.
CppOutcome run_cpp(Symbol file, std::string_view text, std::vector<std::string> arguments) {
    const Span blame{file, {1, 1}, {1, 1}};
    const ScratchFile streams[] = {{blame, text}, {blame, ""}, {blame, ""}};
    const std::string directory = std::filesystem::path(file.view()).parent_path();

    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);
    std::string untranslated = "LC_ALL=C";
    std::vector<char*> environment = {untranslated.data()};
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!std::string_view(*entry).starts_with("LC_ALL=")) environment.push_back(*entry);
    }
    environment.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) {
        posix_spawn_file_actions_adddup2(&actions, streams[stream].descriptor(), stream);
    }
    if (!directory.empty()) posix_spawn_file_actions_addchdir_np(&actions, directory.c_str());
    pid_t child = 0;
    const int failure = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        syntax_error(blame, std::string("this file needs CPP, but cpp cannot be run: ") + std::strerror(failure),
                     "install the C preprocessor (Debian package cpp)");
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return {WIFEXITED(status) && WEXITSTATUS(status) == 0, streams[1].content(), streams[2].content()};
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
    const CppOutcome outcome = run_cpp(file, text, cpp_arguments(settings));
    if (!outcome.succeeded) report_cpp_failure(file, outcome.complaints);
    SourceText source = SourceText::of_file(file, "");
    for (std::string_view rest = outcome.output; !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (std::optional<LineOrigin> origin = line_marker(line, file)) {
            origin->offset = source.text.size();
            if (source.origins.back().offset == origin->offset) source.origins.pop_back();
            source.origins.push_back(*origin);
        } else {
            source.text.append(line).append("\n");
        }
    }
    return source;
}

}  // namespace mc::compiler
