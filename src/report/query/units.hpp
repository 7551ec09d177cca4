// Numbers as people read them.
#pragma once

#include <cstdint>
#include <string>

#include "census/profile/rank_text.hpp"
#include "census/text/units.hpp"

namespace mc::report {

std::string date_text(std::uint64_t unix_seconds);  // As GHC writes it, in local time.

// 0 if the whole is 0.
double percent(std::uint64_t part, std::uint64_t whole);
double seconds(std::uint64_t nanoseconds);

using census::counted;
using census::duration_text;
using census::grouped_digits;
using census::joined;
using census::rank_text;
using census::ranks_text;
using census::size_text;

}  // namespace mc::report
