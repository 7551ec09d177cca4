// mpicensus why: what keeps the heap alive.
#pragma once

#include <string>
#include <vector>

namespace mc::tools {

int why_command(const std::vector<std::string>& words);

}  // namespace mc::tools
