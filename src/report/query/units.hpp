// Numbers as people read them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "census/profile/rank_text.hpp"

namespace mc::report {

std::string size_text(std::uint64_t bytes);            // 96.0 MB, in powers of 1000.
std::string duration_text(std::uint64_t nanoseconds);  // 35 ms, 1.24 s
std::string grouped_digits(std::uint64_t number);      // 1,234,567
std::string date_text(std::uint64_t unix_seconds);     // As GHC writes it, in local time.

// 0 if the whole is 0.
double percent(std::uint64_t part, std::uint64_t whole);
double seconds(std::uint64_t nanoseconds);

using census::rank_text;
using census::ranks_text;

std::string counted(std::uint64_t count, const std::string& noun);  // 1 rank, 4 ranks
std::string joined(const std::vector<std::string>& parts, const std::string& separator);

}  // namespace mc::report
