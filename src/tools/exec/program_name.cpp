#include "tools/exec/program_name.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "census/symbols/module_kind.hpp"

namespace mc::tools {
namespace {

using CommandWords = std::span<const std::string>;

// What comes between the name of a wrapper and the command that it runs.
struct WrapperSyntax {
    std::string_view name;
    std::string_view letters{};       // The short options that take a value.
    std::string_view long_options{};  // The long ones that do, each with a blank after it.
    std::size_t operands = 0;
};

constexpr std::array kWrapperSyntaxes{
    WrapperSyntax{"chrt", "TPD", "--sched-runtime --sched-period --sched-deadline ", 1},
    WrapperSyntax{"env", "uCa", "--unset --chdir --argv0 "},
    WrapperSyntax{"flock", "wE", "--timeout --wait --conflict-exit-code ", 1},
    WrapperSyntax{"ionice", "cn", "--class --classdata "},
    WrapperSyntax{"likwid-pin", "cCsdV"},
    WrapperSyntax{"nice", "n", "--adjustment "},
    WrapperSyntax{"nohup"},
    WrapperSyntax{"numactl", "iwpPmNCc",
                  "--interleave --weighted-interleave --preferred --preferred-many --membind --cpunodebind "
                  "--physcpubind --cpubind "},
    WrapperSyntax{"prlimit"},
    WrapperSyntax{"setsid"},
    WrapperSyntax{"stdbuf", "ioe", "--input --output --error "},
    WrapperSyntax{"taskset", "", "", 1},
    WrapperSyntax{"time", "fo", "--format --output "},
    WrapperSyntax{"timeout", "sk", "--signal --kill-after ", 1},
};

// Modules that run the script or module named after them. Their options are written as the interpreter's are.
constexpr std::array kRunnerSyntaxes{
    WrapperSyntax{"cProfile", "os", "--outfile --sort "},
    WrapperSyntax{"mpi4py", "", "-rc --rc -p -profile --profile "},
    WrapperSyntax{"mpi4py.futures"},
    WrapperSyntax{"mpi4py.run", "", "-rc --rc -p -profile --profile "},
    WrapperSyntax{"profile", "os", "--outfile --sort "},
};

constexpr WrapperSyntax kInterpreterSyntax{"python", "WX", "--check-hash-based-pycs "};

const WrapperSyntax* syntax_of(std::span<const WrapperSyntax> syntaxes, std::string_view name) {
    const auto found = std::ranges::find(syntaxes, name, &WrapperSyntax::name);
    return found != syntaxes.end() ? &*found : nullptr;
}

CommandWords words_after(CommandWords words, std::size_t count) { return words.subspan(std::min(count, words.size())); }

bool has_long_option(const WrapperSyntax& syntax, const std::string& word) {
    return (" " + std::string(syntax.long_options)).find(" " + word + " ") != std::string::npos;
}

// Short options may be joined, and the first that takes a value takes the rest of the word, if there is any.
std::size_t words_of_option(const WrapperSyntax& syntax, const std::string& word) {
    if (has_long_option(syntax, word)) return 2;
    return !word.starts_with("--") && word.find_first_of(syntax.letters) == word.size() - 1 ? 2 : 1;
}

// Empty if the first word is no wrapper, or runs no command that has a word of its own.
CommandWords wrapped_command(CommandWords words) {
    const std::string_view name = census::file_name(words[0]);
    if (name == "hwloc-bind" || name == "setarch") {
        words = words_after(words, 2);
        while (!words.empty() && (words[0].starts_with('-') || words[0].find(':') != std::string::npos))
            words = words.subspan(1);
        return words;
    }
    const WrapperSyntax* const syntax = syntax_of(kWrapperSyntaxes, name);
    if (syntax == nullptr) return {};
    for (words = words.subspan(1); !words.empty() && words[0].starts_with('-');) {
        if (name == "env" && (words[0].starts_with("-S") || words[0].starts_with("--split-string"))) return {};
        words = words_after(words, words_of_option(*syntax, words[0]));
    }
    words = words_after(words, syntax->operands);
    while (name == "env" && !words.empty() && words[0].find('=') != std::string::npos) words = words.subspan(1);
    return words.empty() || words[0].empty() || words[0].starts_with('-') ? CommandWords() : words;
}

// As `python`, `python3.12` and `python3.14t` are, but not `python3-config`.
bool is_interpreter_name(std::string_view name) {
    return name.starts_with("python") && name.find_first_not_of("0123456789.dt", 6) == std::string_view::npos;
}

NamedProgram file_run_by(CommandWords words) {
    std::string_view path = words[0];
    while (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
    NamedProgram program{std::string(census::file_name(path)), "", {words.begin() + 1, words.end()}};
    program.stem = program.name;
    for (const std::string_view ending : {".py", ".pyc", ".pyz"})
        if (program.name.size() > ending.size() && program.name.ends_with(ending))
            program.stem.resize(program.name.size() - ending.size());
    return program;
}

// `words` follow the name of the interpreter or of a runner, which is `outer`.
NamedProgram python_program(CommandWords words, const WrapperSyntax& syntax, NamedProgram outer) {
    while (!words.empty() && words[0].size() > 1 && words[0].starts_with('-')) {
        const std::string& word = words[0];
        const bool is_long = word.starts_with("--") || has_long_option(syntax, word) || word.starts_with("-rc=");
        const std::size_t letter = is_long ? std::string::npos : word.find_first_of("cm" + std::string(syntax.letters));
        if (letter != std::string::npos && word[letter] == 'c') return outer;
        if (letter == std::string::npos || word[letter] != 'm') {
            words = words_after(words, words_of_option(syntax, word));
            continue;
        }
        const bool is_joined = letter + 1 < word.size();
        const std::string module = is_joined ? word.substr(letter + 1) : words.size() > 1 ? words[1] : "";
        if (module.empty() || module.find('/') != std::string::npos) return outer;
        words = words_after(words, is_joined ? 1 : 2);
        const NamedProgram program{module, module, {words.begin(), words.end()}};
        const WrapperSyntax* const runner = syntax_of(kRunnerSyntaxes, module);
        return runner != nullptr ? python_program(words, *runner, program) : program;
    }
    if (words.empty() || words[0] == "-") return outer;
    const NamedProgram script = file_run_by(words);
    return script.name.find_first_not_of('.') == std::string::npos ? outer : script;
}

}  // namespace

NamedProgram program_in(std::span<const std::string> command) {
    for (CommandWords inner = wrapped_command(command); !inner.empty(); inner = wrapped_command(command))
        command = inner;
    const NamedProgram program = file_run_by(command);
    return is_interpreter_name(program.name) ? python_program(command.subspan(1), kInterpreterSyntax, program)
                                             : program;
}

}  // namespace mc::tools
