// Finds what a misspelt name was meant to be.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mc::census {

// "; did you mean NAME?", or nothing if no name is close to what was written.
std::string suggest_name(std::string_view written, const std::vector<std::string>& names);

}  // namespace mc::census
