#include "rts/inspect/session.hpp"

#include <unistd.h>

#include <iostream>
#include <sstream>

#include "rts/inspect/commands.hpp"

namespace mc::rts::inspect {
namespace {

// At a prompt a mistake is only reported. In a script it ends the run.
int run_commands(Inspector& inspector, std::istream& input, bool has_prompt, const Console& console) {
    for (std::string line;;) {
        if (const int status = has_prompt ? console.print("inspect> ") : 0; status != 0) return status;
        if (!std::getline(input, line)) return has_prompt ? console.print("\n") : 0;
        std::istringstream commands(line);
        for (std::string command; std::getline(commands, command, ';');) {
            std::string first;
            std::istringstream(command) >> first;
            if (first == "quit" || first == "exit") return 0;
            census::Result<std::string> answer = inspector.answer(command);
            const int status = answer ? console.print(*answer) : console.fail(answer.problem());
            if (status != 0 && !has_prompt) return status;
        }
    }
}

}  // namespace

int run_session(const Snapshot& snapshot, const std::optional<std::string>& commands, const Console& console) {
    Inspector inspector(snapshot);
    if (commands) {
        std::istringstream input(*commands);
        return run_commands(inspector, input, false, console);
    }
    const bool has_prompt = isatty(STDIN_FILENO) != 0;
    if (has_prompt) console.print(*inspector.answer("summary") + "Type help for the commands, and quit to leave.\n");
    return run_commands(inspector, std::cin, has_prompt, console);
}

}  // namespace mc::rts::inspect
