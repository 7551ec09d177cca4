// Tells whether the process that wrote a file is still running.
#pragma once

#include <cstdint>
#include <string>

#include "census/profile/schema.hpp"

namespace mc::census {

struct ProcessIdentity {
    std::string boot_id;     // Of the kernel, so one for each host, whatever its containers call it.
    std::string namespaces;  // Those that give the next two their meaning.
    std::uint64_t id = 0;
    std::uint64_t start_ticks = 0;  // Ids are reused.

    bool operator==(const ProcessIdentity&) const = default;
};

template <>
struct Schema<ProcessIdentity> {
    static void visit(auto& process, auto&& field) {
        field(1, process.boot_id);
        field(2, process.namespaces);
        field(3, process.id);
        field(4, process.start_ticks);
    }
};

enum class Liveness { Running, Ended, Unknown };

ProcessIdentity this_process();
bool is_on_this_host(const ProcessIdentity& process);

// A stopped process is running. One on another host or in another container is unknown.
Liveness liveness_of(const ProcessIdentity& process);

}  // namespace mc::census
