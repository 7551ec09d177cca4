// The small languages within fields: versions, their ranges, dependencies and conditions.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "compiler/project/fields.hpp"

namespace mc::compiler::project {

using Version = std::vector<unsigned>;

std::optional<Version> parse_version(std::string_view text);
std::string show_version(const Version& version, std::string_view separator = ".");

// As in `base >=4 && <5` or `attoparsec:{attoparsec,internal}`.
struct Dependency {
    Span span;
    std::string package;
    std::vector<std::string> libraries;  // The main library has its package's name.
    std::string range;                   // Well formed, with single blanks. Empty for any version.

    bool allows(const Version& version) const;
};

Dependency parse_dependency(std::string_view text, const Span& span);

using Flags = std::map<std::string, bool>;  // By names in lower case.

// Calls `visit` for each of `fields` in order, going into those branches of `if`, `elif` and `else` that hold for GHC
// 9.0.2 on this system.
void for_each_active(const std::vector<Field>& fields, const Flags& flags,
                     const std::function<void(const Field&)>& visit);

}  // namespace mc::compiler::project
