// This process and those above it, as /proc shows them.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

namespace mc::mpl {

struct ProcessInfo {
    pid_t id = 0;
    std::vector<std::string> environment;  // NAME=VALUE, as it was when the process began. Empty for another user's.
    std::vector<std::string> arguments{};

    // Both are empty if there is none.
    std::string_view variable(std::string_view name) const;
    std::string_view option(std::string_view name) const;  // The argument that follows `name`.
};

// This process, with its present environment, then its parent, and so on.
std::vector<ProcessInfo> own_lineage();

}  // namespace mc::mpl
