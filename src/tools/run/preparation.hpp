// What comes before the program starts, so that a mistake is reported once and costs no run.
#pragma once

#include <optional>

#include "bytecode/image.hpp"
#include "census/profile/sources.hpp"
#include "census/reduce/collectives.hpp"
#include "tools/run/run_options.hpp"

namespace mc::tools {

// Collective. Rank 0 checks the files that the options name, compiles the program and broadcasts it. If that fails it
// says why, and no rank gets an image.
std::optional<bytecode::Image> prepare_program(census::Collectives& job, const RunOptions& options);

// The user's files that the image was made from. Read them before the run: they may be edited while it lasts.
std::vector<census::SourceFile> sources_of(const bytecode::Image& image);

}  // namespace mc::tools
