// What GHC and Cabal supply to a package's code: CPP macros, and the modules that describe the package.
#pragma once

#include "compiler/project/package.hpp"

namespace mc::compiler::project {

// Each macro is `NAME=VALUE`, as after `-D`.
std::vector<std::string> compiler_macros();

// `VERSION_name` and `MIN_VERSION_name`.
void add_version_macros(std::string_view package, std::string_view version, std::vector<std::string>& macros);

// The name and text of `Paths_name` and `PackageInfo_name`.
std::vector<std::pair<std::string, std::string>> modules_describing(const Package& package);

}  // namespace mc::compiler::project
