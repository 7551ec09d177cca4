// None of this allocates, since it runs after vfork. It does not use getenv and its kin, which a shell may replace.
#include "native/preload/hooks/environment.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

#include "native/preload/loader/loaded_module.hpp"
#include "native/preload/signal_safe/state.hpp"
#include "native/protocol/control_socket.hpp"

namespace mc::native {
namespace {

// After it comes NAME=VALUE, or only NAME if the variable was not set.
constexpr std::string_view kMarker = "MPICENSUS_RESTORE=";

bool passes_variables = true;

struct Variable {
    std::string_view name;
    std::string_view item;  // That must be in its list.
};

std::array<Variable, 3> our_variables() {
    return {{{"LD_PRELOAD", own_module()->l_name}, {"ASAN_OPTIONS", kSanitizerOption}, {kMonitorVariable, ""}}};
}

template <class Entry>
std::span<Entry> entries_of(Entry* environment) {
    std::size_t count = 0;
    while (environment != nullptr && environment[count] != nullptr) ++count;
    return {environment, count};
}

std::string_view name_of(std::string_view entry) { return {entry.data(), std::min(entry.find('='), entry.size())}; }

auto find_entry(auto entries, std::string_view name) { return std::ranges::find(entries, name, name_of); }

// Empty if the variable is not set.
std::string_view entry_for(std::span<char* const> entries, std::string_view name) {
    const auto entry = find_entry(entries, name);
    return entry != entries.end() ? *entry : "";
}

bool is_lost(std::span<char* const> entries, const Variable& variable) {
    const std::string_view entry = entry_for(entries, variable.name);
    return entry.empty() || entry.find(variable.item) == entry.npos;
}

void remove_entry(std::span<char*>& entries, std::span<char*>::iterator entry) {
    *std::copy(entry + 1, entries.end(), entry) = nullptr;
    entries = entries.first(entries.size() - 1);
}

void restore_marked_variables() {
    std::span<char*> entries = entries_of(environ);
    for (auto marker = entries.begin(); (marker = find_entry(entries, name_of(kMarker))) != entries.end();) {
        char* const given = *marker + std::min(kMarker.size(), std::string_view(*marker).size());
        remove_entry(entries, marker);
        const auto ours = find_entry(entries, name_of(given));
        if (ours == entries.end()) continue;
        if (name_of(given) == given) {
            remove_entry(entries, ours);
        } else {
            *ours = given;
        }
    }
}

}  // namespace

bool read_environment() {
    std::string_view monitor = entry_for(entries_of(environ), kMonitorVariable);
    monitor.remove_prefix(std::min(monitor.size(), name_of(monitor).size() + 1));
    std::copy_n(monitor.begin(), std::min(monitor.size(), this_process.monitor.size() - 1),
                this_process.monitor.begin());
    restore_marked_variables();

    monitor.remove_prefix(std::min(monitor.size(), kMonitorPrefix.size()));
    const char* const slash = std::from_chars(monitor.begin(), monitor.end(), this_process.monitor_id).ptr;
    if (slash != monitor.end()) std::from_chars(slash + 1, monitor.end(), this_process.supervisor_id);
    return this_process.monitor[0] != '\0';
}

void stop_passing_variables() { passes_variables = false; }

std::size_t room_for_variables(char* const* environment) {
    const std::span<char* const> entries = entries_of(environment);
    std::size_t letters = 0;
    for (const Variable& variable : our_variables())
        if (passes_variables && is_lost(entries, variable))
            letters += 2 * (entry_for(entries, variable.name).size() + variable.name.size() + kMarker.size()) +
                       variable.item.size() + this_process.monitor.size();
    return letters == 0 ? 0 : entries.size() + 2 * our_variables().size() + 2 + letters / sizeof(char*);
}

char* const* with_our_variables(char* const* environment, std::span<char*> room) {
    const std::span<char* const> given = entries_of(environment);
    auto end = std::ranges::copy(given, room.begin()).out;
    auto* letters = reinterpret_cast<char*>(&*end + 2 * our_variables().size() + 1);
    const auto join = [&](std::initializer_list<std::string_view> parts) {
        char* const start = letters;
        for (const std::string_view part : parts) letters = std::ranges::copy(part, letters).out;
        *letters++ = '\0';
        return start;
    };
    for (const Variable& variable : our_variables()) {
        if (!is_lost(given, variable)) continue;
        const std::string_view item = variable.item.empty() ? this_process.monitor.data() : variable.item;
        if (const auto theirs = find_entry(given, variable.name); theirs == given.end()) {
            *end++ = join({variable.name, "=", item});
            *end++ = join({kMarker, variable.name});
        } else {
            std::string_view value = *theirs;
            value.remove_prefix(std::min(value.size(), variable.name.size() + 1));
            room[theirs - given.begin()] = join({variable.name, "=", item, ":", value});
            *end++ = join({kMarker, *theirs});
        }
    }
    *end = nullptr;
    return room.data();
}

}  // namespace mc::native
