// `mpicensus inspect`.
#pragma once

#include <string>
#include <vector>

namespace mc::tools {

int inspect_command(const std::vector<std::string>& words);

}  // namespace mc::tools
