// mpicensus diff
#pragma once

#include <string>
#include <vector>

namespace mc::tools {

// Takes the words after `diff`, and gives the exit status.
int diff_command(const std::vector<std::string>& words);

}  // namespace mc::tools
