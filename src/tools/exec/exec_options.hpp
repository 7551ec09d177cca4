// The command line of mpicensus exec.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/excerpts.hpp"
#include "census/result.hpp"

namespace mc::tools {

// By Note [Sampling], a stack that holds 16 MB is then more than 10% out in at most 7 runs of 10,000.
inline constexpr std::uint64_t kSampleIntervalBytes = 14'000;

struct ExecOptions {
    bool wants_help = false;
    std::vector<std::string> command;  // With any wrappers.
    std::string program_name;          // Of what the user would say that it runs.
    std::vector<std::string> program_arguments;
    std::string profile_path;
    bool is_profile_path_chosen = false;
    std::uint64_t sample_interval_bytes = kSampleIntervalBytes;
    bool wants_retainers = false;
    std::vector<std::string> skipped_functions;
    census::SourceExtent source = census::SourceExtent::Lines;
    std::optional<std::chrono::nanoseconds> hang_timeout;
    std::optional<std::chrono::nanoseconds> grace;
};

census::Result<ExecOptions> parse_exec_options(const std::vector<std::string>& words);

std::string_view exec_help();

}  // namespace mc::tools
