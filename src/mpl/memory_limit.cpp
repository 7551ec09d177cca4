#include "mpl/memory_limit.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace mc::mpl {
namespace {

// A group is bound by those above it. In a container the path may be the host's, and then only its top is there.
std::uint64_t least_limit(const std::string& mount, std::string group, const std::string& file) {
    for (std::uint64_t least = UINT64_MAX;; group.erase(std::min(group.rfind('/'), group.size() - 1))) {
        std::uint64_t limit = 0;
        const std::string path = std::string(mount).append(group).append("/").append(file);
        if (std::ifstream(path) >> limit) least = std::min(least, limit);  // Not for "max".
        if (group.empty()) return least;
    }
}

}  // namespace

std::uint64_t allowed_memory_bytes(const std::string& root) {
    auto allowed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(getpagesize());
    std::ifstream groups(root + "/proc/self/cgroup");
    std::string number;
    std::string controllers;
    for (std::string group; getline(getline(getline(groups, number, ':'), controllers, ':'), group);) {
        if (controllers.empty()) {
            allowed = std::min(allowed, least_limit(root + "/sys/fs/cgroup", group, "memory.max"));
        } else if (controllers == "memory") {
            allowed = std::min(allowed, least_limit(root + "/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
        }
    }
    return allowed;
}

}  // namespace mc::mpl
