// mpicensus run
#pragma once

#include <string>
#include <vector>

namespace mc::tools {

// Takes the words after `run`, and gives this rank's exit status.
int run_command(const std::vector<std::string>& words);

}  // namespace mc::tools
