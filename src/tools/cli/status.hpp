// How the command ends when the fault is not the program's.
#pragma once

#include <string>

#include "census/result.hpp"
#include "census/text/escaping.hpp"
#include "mpl/standard_error.hpp"

namespace mc::tools {

using census::Problem;
using census::Result;

inline constexpr int kBadInput = 1;
inline constexpr int kBadUsage = 2;

// Each prints the problem and gives the exit status.
inline int fail(const Problem& problem) {
    mpl::write_standard_error("mpicensus: " + census::escaped_lines(problem.message) + "\n");
    return kBadInput;
}

inline int fail_usage(const std::string& command, const Problem& problem) {
    fail({problem.message + "\nTry '" + command + " --help'."});
    return kBadUsage;
}

inline void warn(const Problem& problem) { fail({"warning: " + problem.message}); }

}  // namespace mc::tools
