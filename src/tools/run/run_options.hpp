// The command line of `mpicensus run`.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/excerpts.hpp"
#include "census/result.hpp"
#include "compiler/driver/driver.hpp"
#include "tools/run/rts_flags.hpp"

namespace mc::tools {

struct RunOptions {
    bool wants_help = false;
    compiler::CompileOptions compile;  // All but the library image.
    bool dumps_bytecode = false;
    std::string program_name;  // The source's, without its folder and its extension; or the executable's.
    std::vector<std::string> arguments;
    std::string profile_path;
    bool is_profile_path_chosen = false;  // By -o.
    std::string input_path;               // Empty without --stdin.
    std::optional<std::chrono::nanoseconds> hang_timeout;
    std::optional<std::chrono::nanoseconds> grace;
    census::SourceExtent source = census::SourceExtent::Lines;
    std::vector<std::string> rts_words;
    RtsFlags rts;
};

census::Result<RunOptions> parse_run_options(const std::vector<std::string>& words);
std::string_view run_help();

}  // namespace mc::tools
