// The loop that gives a machine's threads their turns.
#pragma once

#include <string>
#include <vector>

#include "rts/machine/machine.hpp"

namespace mc::rts {

// Runs `main` and gives the exit status; it never exits the process. The first argument is the program's name.
// Afterwards the heap, the stacks and the statistics may still be read, and `collect` called.
int run_main(Machine& machine, std::vector<std::string> arguments, Observer* observer = nullptr);

}  // namespace mc::rts
