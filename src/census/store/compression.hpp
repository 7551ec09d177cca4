// Checksummed zstd frames.
#pragma once

#include <string>
#include <string_view>

#include "census/result.hpp"

namespace mc::census {

std::string compress_frame(std::string_view content);

// Removes the first frame from `frames` and gives its content.
Result<std::string> take_frame(std::string_view& frames);

}  // namespace mc::census
