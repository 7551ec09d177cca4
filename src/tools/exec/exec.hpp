// mpicensus exec.
#pragma once

#include <string>
#include <vector>

namespace mc::tools {

// `words` are those after "exec". Gives the exit status, which is the program's once that has started.
int exec_command(const std::vector<std::string>& words);

}  // namespace mc::tools
