// What grew and what shrank between two profiles.
#pragma once

#include <string>

#include "report/query/comparison.hpp"

namespace mc::report {

std::string changes_text(const Comparison& comparison);
std::string changes_csv(const Comparison& comparison);

// As `+10.0%`, `new` or `gone`.
std::string change_share_text(const Comparison& comparison, const Comparison::Row& row);

}  // namespace mc::report
