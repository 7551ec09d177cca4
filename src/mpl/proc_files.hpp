// What /proc says of a process and its threads. Each gives nothing, or 0, once that has gone.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mc::mpl {

// The parts of /proc/PROCESS/FILE between zero bytes.
std::vector<std::string> proc_items(pid_t process, const std::string& file);

struct TaskStatus {
    char state = 'X';
    pid_t parent = 0;
    std::uint64_t cpu_ticks = 0;
    std::uint64_t start_ticks = 0;  // Since the host booted. Tells apart processes that have had one id.

    bool is_alive() const { return state != 'X' && state != 'Z'; }
    bool is_stopped() const { return state == 'T'; }
};

TaskStatus task_status(pid_t process, pid_t thread);
inline TaskStatus task_status(pid_t process) { return task_status(process, process); }

std::string executable_of(pid_t process);
std::uint64_t peak_resident_bytes_of(pid_t process);
std::uint64_t blocked_signals_of(pid_t process, pid_t thread);  // The lowest bit is signal 1.

// For how long the main thread has been running, or ready to.
std::optional<std::uint64_t> runnable_nanoseconds_of(pid_t process);

// The system call in which a thread sleeps.
struct Sleep {
    bool is_on_lock = false;  // Or any other futex, with no timeout. A handled signal does not end such a wait early.
    std::uintptr_t stack_pointer = 0;
    bool awaits_signals = false;  // As in sigwait, which would hand ours to the program.
};

std::optional<Sleep> sleep_of(pid_t process, pid_t thread);

}  // namespace mc::mpl
