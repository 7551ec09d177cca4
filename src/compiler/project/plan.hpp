// What the driver needs to know of a program's packages.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/support/render.hpp"

namespace mc::compiler::project {

// What the name in an import stands for.
struct Provider {
    std::string package;              // As an import may name it.
    std::optional<std::size_t> unit;  // Nothing for a module of our libraries.
    std::string module;               // Its name there.

    template <class Archive>
    void fields(Archive& archive) {
        archive(package, unit, module);
    }
};

using Providers = std::vector<std::pair<std::string, Provider>>;  // By the name that is imported.

struct CSources {
    std::vector<std::string> files;
    std::vector<std::string> options;  // For compiling each.

    template <class Archive>
    void fields(Archive& archive) {
        archive(files, options);
    }
};

// A library or a program: modules that are compiled with the same settings. Paths are from our working folder.
struct Unit {
    std::string name;
    std::string package;
    bool is_profiled = true;  // Otherwise it is treated as our libraries are: it has no cost centres and no spans.
    std::vector<std::string> source_directories = {};
    std::vector<std::pair<std::string, std::string>> generated_modules = {};  // Each one's name and text.
    std::vector<std::string> extensions = {};                                 // Each is supported.
    std::vector<std::string> include_directories = {};
    std::vector<std::string> macros = {};
    Providers imports = {};                 // What its direct dependencies expose.
    std::vector<std::string> modules = {};  // Those that it lists, for messages.
    std::vector<CSources> c_sources = {};
    std::vector<std::string> c_options = {};  // For the C of a .hsc file or a capi import.
    std::vector<std::string> link_options = {};

    template <class Archive>
    void fields(Archive& archive) {
        archive(name, package, is_profiled, source_directories, generated_modules, extensions, include_directories,
                macros, imports, modules, c_sources, c_options, link_options);
    }
};

struct Plan {
    std::vector<Unit> units;  // Each comes after those that it depends on, so the program is the last.
    std::string main_file;

    template <class Archive>
    void fields(Archive& archive) {
        archive(units, main_file);
    }
};

struct ProjectOptions {
    std::string executable;                        // --exe
    std::vector<std::string> package_directories;  // --packages
    std::vector<std::string> profiled_packages;    // --profile-package

    bool operator==(const ProjectOptions&) const = default;
};

// Whether `path` is a folder, a .cabal file or a project file, and so no Haskell source.
bool is_project(const std::string& path);

// The name of the program that `make_plan` would choose; "project" if it would fail to.
std::string program_name(const std::string& path, const ProjectOptions& options);

// Packages are unpacked and configured under `cache_directory`. Nothing after reporting an error.
std::optional<Plan> make_plan(const std::string& path, const ProjectOptions& options,
                              const std::string& cache_directory, Sources& sources, Diagnostics& diagnostics);

// For a program that has no .cabal file.
Plan plan_for_file(const std::string& main_file);

}  // namespace mc::compiler::project
