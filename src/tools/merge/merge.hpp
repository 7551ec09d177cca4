// mpicensus merge
#pragma once

#include <string>
#include <vector>

namespace mc::tools {

// Takes the words after `merge`, and gives the exit status.
int merge_command(const std::vector<std::string>& words);

}  // namespace mc::tools
