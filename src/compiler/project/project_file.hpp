// What cabal.project says, with its .freeze and .local files.
#pragma once

#include "compiler/project/package.hpp"

namespace mc::compiler::project {

struct Project {
    std::filesystem::path folder;
    std::vector<Package> packages;
    std::vector<std::filesystem::path> archives;  // Those of `packages:` that are .tar.gz files.
    std::vector<Dependency> constraints;
    // These two are by package. The key "*" is for every package, and "" for each of the project's own.
    std::map<std::string, Flags> flags;
    std::map<std::string, std::vector<std::string>> ghc_options;
    bool relaxes_bounds = false;  // It has `allow-newer` or `allow-older`.

    bool owns(const Package& package) const;
    // The keys of `flags` and `ghc_options` that apply to a package, the most general first.
    std::vector<std::string> scopes_of(const Package& package) const;
};

// `path` is a project file, a .cabal file, or a folder that has either. A package belongs to the project of a folder
// above it, if that lists it.
Project read_project(const std::filesystem::path& path, Sources& sources);

}  // namespace mc::compiler::project
