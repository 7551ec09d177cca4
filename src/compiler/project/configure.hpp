// Runs the `configure` script of a package whose build-type is Configure, for the headers that it writes.
#pragma once

#include "compiler/project/package.hpp"

namespace mc::compiler::project {

// The folder under `cache_folder` that the script was run in, once for all jobs. Nothing if there is no script to run.
std::optional<std::filesystem::path> configured_folder(const Package& package,
                                                       const std::filesystem::path& cache_folder);

}  // namespace mc::compiler::project
