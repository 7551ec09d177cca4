#include "mpl/proc_files.hpp"

#include <sys/syscall.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace mc::mpl {
namespace {

std::string task_file(pid_t process, pid_t thread, const char* name) {
    std::vector<std::string> items = proc_items(process, "task/" + std::to_string(thread) + "/" + name);
    return items.empty() ? "" : std::move(items.front());
}

std::uint64_t status_field(pid_t process, pid_t thread, const std::string& name, int base) {
    const std::string status = task_file(process, thread, "status");
    const std::size_t at = status.find("\n" + name + ":");
    return at == std::string::npos ? 0 : std::strtoull(&status[at + name.size() + 2], nullptr, base);
}

}  // namespace

std::vector<std::string> proc_items(pid_t process, const std::string& file) {
    std::ifstream stream("/proc/" + std::to_string(process) + "/" + file);
    std::vector<std::string> items;
    for (std::string item; std::getline(stream, item, '\0');) items.push_back(item);
    return items;
}

// The fields are those of proc(5), after the name, which may itself hold a parenthesis.
TaskStatus task_status(pid_t process, pid_t thread) {
    const std::string text = task_file(process, thread, "stat");
    std::istringstream fields(text.substr(text.rfind(')') + 1));
    TaskStatus status;
    fields >> status.state >> status.parent;
    std::string skipped;
    for (int field = 5; field < 14; ++field) fields >> skipped;
    std::uint64_t system_ticks = 0;
    fields >> status.cpu_ticks >> system_ticks;
    status.cpu_ticks += system_ticks;
    for (int field = 16; field < 22; ++field) fields >> skipped;
    fields >> status.start_ticks;
    return status;
}

std::string executable_of(pid_t process) {
    std::error_code gone;
    return std::filesystem::read_symlink("/proc/" + std::to_string(process) + "/exe", gone);
}

std::uint64_t peak_resident_bytes_of(pid_t process) { return 1024 * status_field(process, process, "VmHWM", 10); }

std::uint64_t blocked_signals_of(pid_t process, pid_t thread) { return status_field(process, thread, "SigBlk", 16); }

// A kernel that keeps no such figures has no file, or gives zeros.
std::optional<std::uint64_t> runnable_nanoseconds_of(pid_t process) {
    std::istringstream fields(task_file(process, process, "schedstat"));
    std::uint64_t running = 0;
    std::uint64_t queued = 0;
    if (!(fields >> running >> queued) || running == 0) return std::nullopt;
    return running + queued;
}

std::optional<Sleep> sleep_of(pid_t process, pid_t thread) {
    std::istringstream fields(task_file(process, thread, "syscall"));
    long number = 0;
    std::array<std::uintptr_t, 6> arguments{};
    std::uintptr_t stack_pointer = 0;
    fields >> number >> std::hex;
    for (std::uintptr_t& argument : arguments) fields >> argument;
    if (!(fields >> stack_pointer)) return std::nullopt;
    return Sleep{number == SYS_futex && arguments[3] == 0, stack_pointer, number == SYS_rt_sigtimedwait};
}

}  // namespace mc::mpl
