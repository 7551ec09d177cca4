// What a .cabal file says.
#pragma once

#include <filesystem>

#include "compiler/project/expressions.hpp"

namespace mc::compiler::project {

struct Flag {
    std::string name;
    bool is_on = true;
    bool is_manual = false;
};

// The fields of one component that apply under some flags, with those of the common stanzas that it imports.
class ComponentFields {
public:
    void add(const Field& field) { fields_.push_back(&field); }

    std::vector<const Field*> named(std::string_view name) const;
    // Of all the fields of that name. See `words_in` and `options_in`.
    std::vector<std::string> words(std::string_view name) const;
    std::vector<std::string> options(std::string_view name) const;
    bool is_buildable() const;

private:
    std::vector<const Field*> fields_;
};

struct Package {
    Span span;  // Of its name.
    std::string name;
    Version version;
    std::filesystem::path folder;
    std::vector<Flag> flags;
    std::vector<Field> fields;

    // The main library has its package's name. Null if there is none.
    const Field* library(std::string_view library_name) const;
    // The sections that `run` can take: executables, test suites and benchmarks.
    std::vector<const Field*> programs() const;
    // Of a field outside any section; empty if there is none.
    std::string property(std::string_view field_name) const;

    ComponentFields component(const Field& section, const Flags& chosen) const;
    // One on a library of this package is given with this package's name.
    std::vector<Dependency> dependencies(const ComponentFields& component) const;
};

// `section library "x"` is named x.
std::string name_of_section(const Field& section);

// The one .cabal file of a folder, if it has any.
std::optional<std::filesystem::path> cabal_file_in(const std::filesystem::path& folder);

Package read_package(const std::filesystem::path& cabal_file, Sources& sources);

// The entries of a folder, in order of their names; none if it cannot be read. The empty path is the working folder.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

}  // namespace mc::compiler::project
