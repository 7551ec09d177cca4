// The value of an option that takes a time.
#pragma once

#include <chrono>
#include <string>

#include "census/result.hpp"

namespace mc::tools {

// A decimal number of seconds, up to thirty days.
census::Result<std::chrono::nanoseconds> parse_seconds(const std::string& option, const std::string& value,
                                                       bool may_be_zero = false);

}  // namespace mc::tools
