// What grows with the number of ranks. The jobs of the comparison must be in order of size.
#pragma once

#include <cstddef>
#include <string>

#include "report/query/comparison.hpp"

namespace mc::report {

inline constexpr std::size_t kScalingRows = 20;

std::string scaling_text(const Comparison& comparison);
std::string scaling_csv(const Comparison& comparison);

// Parts of the text, which the page has too.
std::string trend_text(const Comparison& comparison, const Comparison::Row& row);
std::string projection_text(const Comparison& comparison);  // Empty if no memory grows.

}  // namespace mc::report
