// What comes before the program starts, so that a mistake is reported once and costs no run.
#pragma once

#include <optional>

#include "bytecode/image.hpp"
#include "census/reduce/collectives.hpp"
#include "tools/run/run_options.hpp"

namespace mc::tools {

// Collective. Rank 0 checks the files that the options name, compiles the program and broadcasts it. If that fails it
// says why, and no rank gets an image.
std::optional<bytecode::Image> prepare_program(census::Collectives& job, const RunOptions& options);

}  // namespace mc::tools
