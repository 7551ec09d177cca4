// What grew and what shrank between two profiles.
#pragma once

#include <string>

#include "tools/diff/comparison.hpp"

namespace mc::tools {

std::string changes_text(const Comparison& comparison);
std::string changes_csv(const Comparison& comparison);

}  // namespace mc::tools
