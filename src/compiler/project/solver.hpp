// Chooses a version and flags for each package that a program needs.
#pragma once

#include "compiler/project/catalogue.hpp"

namespace mc::compiler::project {

struct Choice {
    const Package* package = nullptr;  // Null for one of ours.
    Version version;
    Flags flags = {};
};

using Solution = std::map<std::string, Choice>;

// For the section `program` of `package`. One error lists all the packages that are missing.
Solution solve(const Project& project, const Package& package, const Field& program, Catalogue& catalogue);

// Each flag's default, unless the project sets it.
Flags initial_flags(const Project& project, const Package& package);

}  // namespace mc::compiler::project
