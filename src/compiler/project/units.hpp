// Turns the components that a program needs into units.
#pragma once

#include "compiler/project/plan.hpp"
#include "compiler/project/solver.hpp"

namespace mc::compiler::project {

// `profiled` names the packages that get cost centres, besides the project's own.
Plan make_units(const Project& project, const Solution& solution, const Package& package, const Field& program,
                const std::vector<std::string>& profiled, const std::filesystem::path& cache_folder);

}  // namespace mc::compiler::project
