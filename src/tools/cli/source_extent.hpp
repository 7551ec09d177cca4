// The value of --source.
#pragma once

#include <optional>
#include <string_view>

#include "census/profile/excerpts.hpp"
#include "tools/cli/command_line.hpp"

namespace mc::tools {

inline std::optional<census::Problem> set_source_extent(census::SourceExtent& extent, std::string_view value) {
    census::Result<std::size_t> chosen = choose("--source", value, "choices", {"lines", "all", "none"});
    if (!chosen) return chosen.problem();
    extent = static_cast<census::SourceExtent>(*chosen);
    return std::nullopt;
}

}  // namespace mc::tools
