// Checksummed zstd frames.
#pragma once

#include <string>
#include <string_view>

#include "census/result.hpp"

namespace mc::census {

enum class Effort { Least = 1, Usual = 3 };  // zstd's levels.

std::string compress_frame(std::string_view content, Effort effort = Effort::Usual);

// Removes the first frame from `frames` and gives its content.
Result<std::string> take_frame(std::string_view& frames);

}  // namespace mc::census
