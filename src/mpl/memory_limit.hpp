// How much memory this process and its neighbours may use.
#pragma once

#include <cstdint>
#include <string>

namespace mc::mpl {

// The host's memory, or less if one of this process's control groups has a limit, of either version. `root` is put
// before /proc and /sys.
std::uint64_t allowed_memory_bytes(const std::string& root = "");

}  // namespace mc::mpl
