#include "census/store/process_identity.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>

namespace mc::census {
namespace {

std::string boot_id() {
    std::string id;
    std::ifstream("/proc/sys/kernel/random/boot_id") >> id;
    return id;
}

// Empty if /proc is absent, or numbers processes in another way than this process does.
std::string own_namespaces() {
    std::error_code absent;
    if (std::filesystem::read_symlink("/proc/self", absent) != std::to_string(::getpid())) return "";
    return std::filesystem::read_symlink("/proc/self/ns/pid", absent).string() +
           std::filesystem::read_symlink("/proc/self/ns/time", absent).string();
}

struct ProcessStatus {
    char state = 0;
    std::uint64_t start_ticks = 0;
};

// The fields of proc(5) that follow the command's name, which may hold any character.
std::optional<ProcessStatus> status_of_process(std::uint64_t id) {
    constexpr int kFieldsBetweenStateAndStart = 18;
    std::ostringstream text;
    text << std::ifstream("/proc/" + std::to_string(id) + "/stat").rdbuf();
    std::istringstream fields(text.str().substr(text.str().rfind(')') + 1));
    ProcessStatus status;
    fields >> status.state;
    std::string skipped;
    for (int field = 0; field < kFieldsBetweenStateAndStart; ++field) fields >> skipped;
    return fields >> status.start_ticks ? std::optional(status) : std::nullopt;
}

}  // namespace

ProcessIdentity this_process() {
    const auto id = static_cast<std::uint64_t>(::getpid());
    const std::optional<ProcessStatus> status = status_of_process(id);
    return {boot_id(), status ? own_namespaces() : "", id, status ? status->start_ticks : 0};
}

bool is_on_this_host(const ProcessIdentity& process) {
    return !process.boot_id.empty() && process.boot_id == boot_id();
}

Liveness liveness_of(const ProcessIdentity& process) {
    if (!is_on_this_host(process) || process.namespaces.empty() || process.namespaces != own_namespaces())
        return Liveness::Unknown;
    const std::optional<ProcessStatus> status = status_of_process(process.id);
    if (!status)
        return ::kill(static_cast<pid_t>(process.id), 0) != 0 && errno == ESRCH ? Liveness::Ended : Liveness::Unknown;
    const bool is_dead = status->state == 'Z' || status->state == 'X';
    return is_dead || status->start_ticks != process.start_ticks ? Liveness::Ended : Liveness::Running;
}

}  // namespace mc::census
