#include "tools/exec/exec_options.hpp"

#include <algorithm>
#include <array>

#include "tools/cli/command_line.hpp"
#include "tools/cli/question.hpp"
#include "tools/cli/seconds.hpp"
#include "tools/cli/source_extent.hpp"
#include "tools/exec/program_name.hpp"

namespace mc::tools {
namespace {

constexpr std::string_view kExecHelp = R"(Usage: mpicensus exec [OPTIONS] -- PROGRAM [ARGS]

Runs an unmodified C, C++, Fortran or Python program on every rank, writes one profile of its memory, time and MPI
calls, and prints a summary. If the job dies, it prints where each rank was. Without mpiexec it runs as one rank.

Options:
  -o PROFILE               where the profile goes (default: STEM.census, after PROGRAM or its Python script)
  --exact                  record every allocation (default: sample by bytes)
  --retainers              find what holds each block, and which are lost; implies --exact
  --skip NAME              charge what this function allocates to its caller; repeatable
  --source EXTENT          how much source the profile keeps: lines, those it points to (the default); all; none
  --hang-timeout SECONDS   end the job with a report once every rank has been stuck for this long
  --grace SECONDS          after an uncaught Python exception, let the other ranks run on for this long (default: 3)

Example:
  mpiexec -n 64 mpicensus exec --retainers -- ./solver input
)";

// The program's own options are not ours, even with no `--` before it.
std::vector<std::string> with_end_mark(std::vector<std::string> words) {
    constexpr std::array kOptionsWithValues{"-o", "--skip", "--source", "--hang-timeout", "--grace"};
    auto word = words.begin();
    while (word != words.end() && word->starts_with('-') && *word != "--")
        word += std::ranges::count(kOptionsWithValues, *word) > 0 && word + 1 != words.end() ? 2 : 1;
    if (word != words.end() && *word != "--") words.insert(word, "--");
    return words;
}

}  // namespace

census::Result<ExecOptions> parse_exec_options(const std::vector<std::string>& words) {
    census::Result<CommandLine> line = parse_command_line(kExecHelp, with_end_mark(words));
    if (!line) return line.problem();
    ExecOptions options;
    options.wants_help = line->wants_help;
    if (options.wants_help) return options;
    if (line->operands.empty() || line->operands[0].empty())
        return census::Problem{"exec needs a program, as in: mpicensus exec -- ./solver input"};

    options.command = line->operands;
    const NamedProgram program = program_in(options.command);
    options.program_name = program.name;
    options.program_arguments = program.arguments;
    options.is_profile_path_chosen = line->value_of("-o").has_value();
    options.profile_path = line->value_of("-o").value_or(program.stem + ".census");
    if (options.profile_path.empty()) return census::Problem{"-o needs a value"};
    options.wants_retainers = line->value_of("--retainers").has_value();
    if (options.wants_retainers || line->value_of("--exact")) options.sample_interval_bytes = 0;
    census::Result<std::vector<std::string>> skipped = skipped_functions_of(*line);
    if (!skipped) return skipped.problem();
    options.skipped_functions = *skipped;
    if (auto problem = set_source_extent(options.source, line->value_of("--source").value_or("lines"))) return *problem;
    for (const auto& [name, limit] :
         {std::pair("--hang-timeout", &options.hang_timeout), std::pair("--grace", &options.grace)}) {
        const std::optional<std::string> text = line->value_of(name);
        if (!text) continue;
        census::Result<std::chrono::nanoseconds> time =
            parse_seconds(name, *text, /*may_be_zero=*/limit == &options.grace);
        if (!time) return time.problem();
        *limit = *time;
    }
    return options;
}

std::string_view exec_help() { return kExecHelp; }

}  // namespace mc::tools
