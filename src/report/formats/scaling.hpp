// What grows with the number of ranks. The jobs of the comparison must be in order of size.
#pragma once

#include <optional>
#include <string>

#include "report/query/comparison.hpp"

namespace mc::report {

// The k that best fits amount = c * ranks^k, by least squares on the logarithms. It takes two sizes that have the row.
std::optional<double> scaling_exponent(const Comparison& comparison, const Comparison::Row& row);

std::string scaling_text(const Comparison& comparison);
std::string scaling_csv(const Comparison& comparison);

}  // namespace mc::report
