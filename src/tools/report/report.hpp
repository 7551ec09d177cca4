// mpicensus report
#pragma once

#include <string>
#include <vector>

namespace mc::tools {

// Takes the words after `report`, and gives the exit status.
int report_command(const std::vector<std::string>& words);

}  // namespace mc::tools
