#include "census/store/process_identity.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "mpl/proc_files.hpp"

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

}  // namespace

ProcessIdentity this_process() {
    const mpl::TaskStatus status = mpl::task_status(::getpid());
    return {boot_id(), status.is_alive() ? own_namespaces() : "", static_cast<std::uint64_t>(::getpid()),
            status.start_ticks};
}

bool is_on_this_host(const ProcessIdentity& process) {
    return !process.boot_id.empty() && process.boot_id == boot_id();
}

Liveness liveness_of(const ProcessIdentity& process) {
    if (!is_on_this_host(process) || process.namespaces.empty() || process.namespaces != own_namespaces())
        return Liveness::Unknown;
    const auto id = static_cast<pid_t>(process.id);
    const mpl::TaskStatus status = mpl::task_status(id);
    // /proc may hide another user's processes.
    if (status.state == 'X') return ::kill(id, 0) != 0 && errno == ESRCH ? Liveness::Ended : Liveness::Unknown;
    return status.is_alive() && status.start_ticks == process.start_ticks ? Liveness::Running : Liveness::Ended;
}

}  // namespace mc::census
