// What a command runs, as its user would say: the program below any wrappers, or the script that Python is given.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace mc::tools {

struct NamedProgram {
    std::string name;  // `solver`, `train.py` or `package.module`.
    std::string stem;  // Of its default profile.
    std::vector<std::string> arguments;
};

// The command is not empty. Where it is not understood, the last program that was is the one.
NamedProgram program_in(std::span<const std::string> command);

}  // namespace mc::tools
