#include "mpl/ancestry.hpp"

#include <unistd.h>

#include <algorithm>

#include "mpl/proc_files.hpp"

namespace mc::mpl {

std::string_view ProcessInfo::variable(std::string_view name) const {
    for (const std::string_view entry : environment)
        if (!name.empty() && entry.starts_with(name) && entry.substr(name.size()).starts_with('='))
            return entry.substr(name.size() + 1);
    return {};
}

std::string_view ProcessInfo::option(std::string_view name) const {
    const auto found = std::ranges::find(arguments, name);
    return arguments.end() - found > 1 ? std::string_view(found[1]) : std::string_view();
}

std::vector<ProcessInfo> own_lineage() {
    constexpr std::size_t kLongestLineage = 64;
    std::vector<ProcessInfo> lineage{{getpid(), {}}};
    for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry)
        lineage[0].environment.emplace_back(*entry);
    for (pid_t id = getppid(); id > 0 && lineage.size() < kLongestLineage;) {
        lineage.push_back({id, proc_items(id, "environ"), proc_items(id, "cmdline")});
        id = task_status(id).parent;
    }
    return lineage;
}

}  // namespace mc::mpl
