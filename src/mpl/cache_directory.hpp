// Where we keep files that can be made again.
#pragma once

#include <cstdlib>
#include <string>

namespace mc::mpl {

// Empty if the user has no home. It may not exist yet.
inline std::string cache_directory() {
    const char* chosen = std::getenv("XDG_CACHE_HOME");
    if (chosen != nullptr && *chosen == '/') return std::string(chosen) + "/mpicensus";
    const char* home = std::getenv("HOME");
    return home != nullptr && *home == '/' ? std::string(home) + "/.cache/mpicensus" : "";
}

}  // namespace mc::mpl
