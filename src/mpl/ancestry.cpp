#include "mpl/ancestry.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace mc::mpl {
namespace {

// A file of /proc that cannot be read, or no longer can, has no items.
std::vector<std::string> items_in(pid_t process, const char* file) {
    std::ifstream stream("/proc/" + std::to_string(process) + "/" + file);
    std::vector<std::string> items;
    for (std::string item; std::getline(stream, item, '\0');) items.push_back(item);
    return items;
}

}  // namespace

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
        lineage.push_back({id, items_in(id, "environ"), items_in(id, "cmdline")});
        id = status_of_process(id).value_or(ProcessStatus{}).parent;
    }
    return lineage;
}

std::optional<ProcessStatus> status_of_process(pid_t process) {
    constexpr int kFieldsBeforeStart = 17;
    const std::vector<std::string> text = items_in(process, "stat");
    if (text.empty()) return std::nullopt;
    std::istringstream fields(text[0].substr(text[0].rfind(')') + 1));  // The name may hold any character.
    ProcessStatus status;
    std::string word;
    fields >> word >> status.parent;
    status.is_stopped = word == "T";
    for (int skipped = 0; skipped < kFieldsBeforeStart; ++skipped) fields >> word;
    return fields >> status.start_ticks ? std::optional(status) : std::nullopt;
}

}  // namespace mc::mpl
