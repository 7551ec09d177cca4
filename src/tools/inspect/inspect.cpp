#include "tools/inspect/inspect.hpp"

#include <unistd.h>

#include <iostream>
#include <sstream>

#include "rts/inspect/commands.hpp"
#include "rts/snapshot/snapshot_file.hpp"
#include "tools/command_line.hpp"
#include "tools/output.hpp"
#include "tools/status.hpp"

namespace mc::tools {
namespace {

std::string inspect_help() {
    return R"(Usage: mpicensus inspect SNAPSHOT [-c COMMAND]

Answers questions about a heap that 'mpicensus run --snapshot' wrote. Without -c it reads commands, one a line.

Options:
  -c COMMAND   run this command, or several with ';' between them, and exit

Commands:
)" + inspector_commands_text() +
           R"(
Examples:
  mpicensus inspect Main.snapshot -c 'thread 1'
  mpicensus inspect Main.snapshot -c 'top; path @1042'
)";
}

// At a prompt a mistake is only reported. In a script it ends the run.
int converse(Inspector& inspector, std::istream& input, bool has_prompt) {
    for (std::string line;;) {
        if (has_prompt && print("inspect> ") != 0) return kBadInput;
        if (!std::getline(input, line)) return has_prompt ? print("\n") : 0;
        std::istringstream commands(line);
        for (std::string command; std::getline(commands, command, ';');) {
            std::string first;
            std::istringstream(command) >> first;
            if (first == "quit" || first == "exit") return 0;
            Result<std::string> answer = inspector.answer(command);
            const int status = answer ? print(*answer) : fail(answer.problem());
            if (status != 0 && !has_prompt) return status;
        }
    }
}

}  // namespace

int inspect_command(const std::vector<std::string>& words) {
    const std::string help = inspect_help();
    Result<CommandLine> line = parse_command_line(help, words);
    if (!line) return fail_usage("mpicensus inspect", line.problem());
    if (line->wants_help) return print(help);
    if (line->operands.size() != 1) {
        return fail_usage("mpicensus inspect", {"inspect needs one snapshot, as in: mpicensus inspect Main.snapshot"});
    }
    Result<Snapshot> snapshot = rts::snapshot::load(line->operands[0]);
    if (!snapshot) return fail(snapshot.problem());

    Inspector inspector(*snapshot);
    if (const std::optional<std::string> commands = line->value_of("-c")) {
        std::istringstream input(*commands);
        return converse(inspector, input, false);
    }
    const bool has_prompt = isatty(STDIN_FILENO) != 0;
    if (has_prompt) print(*inspector.answer("summary") + "Type help for the commands, and quit to leave.\n");
    return converse(inspector, std::cin, has_prompt);
}

}  // namespace mc::tools
