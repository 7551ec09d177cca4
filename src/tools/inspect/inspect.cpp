#include "tools/inspect/inspect.hpp"

#include "rts/inspect/commands.hpp"
#include "rts/inspect/session.hpp"
#include "rts/snapshot/snapshot_file.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/status.hpp"

namespace mc::tools {
namespace {

std::string inspect_help() {
    return R"(Usage: mpicensus inspect SNAPSHOT [-c COMMAND]

Answers questions about a heap that 'mpicensus run --snapshot' wrote. Without -c it reads commands, one a line.

Options:
  -c COMMAND   run this command, or several with ';' between them, and exit

Commands:
)" + rts::inspect::inspector_commands_text() +
           R"(
Examples:
  mpicensus inspect Main.snapshot -c 'thread 1'
  mpicensus inspect Main.snapshot -c 'top; path @1042'
)";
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
    Result<rts::snapshot::Snapshot> snapshot = rts::snapshot::load(line->operands[0]);
    if (!snapshot) return fail(snapshot.problem());

    return rts::inspect::run_session(*snapshot, line->value_of("-c"), {print, fail});
}

}  // namespace mc::tools
