// Running a tool of the system, such as cpp, to its end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mc::compiler {

struct ChildOutcome {
    bool succeeded = false;
    std::string output;
    std::string complaints;  // Its standard error, in English.
};

// The program is looked for on the PATH, and runs in `directory` unless that is empty. Throws std::system_error if it
// cannot be started.
ChildOutcome run_child(std::vector<std::string> arguments, const std::string& directory = "",
                       std::string_view input = "");

}  // namespace mc::compiler
