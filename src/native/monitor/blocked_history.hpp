// Where a rank's main thread is blocked outside MPI, as by I/O or a sleep. Such a thread takes no samples of its own,
// and a signal could cut its system call short, so the monitor samples it from outside.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>

#include "mpl/sleeping_stacks.hpp"
#include "native/monitor/rank_readings.hpp"

namespace mc::native {

class BlockedHistory {
public:
    BlockedHistory(pid_t process, StackCatalogue& stacks) : process_(process), stacks_(stacks) {}

    // `memory` is the process's /proc/PID/mem.
    void take_sample(const SharedMemory& shared, ModuleFiles& modules, int memory);

    // The metric is left out if no sample found the thread blocked.
    void add_to(RankReadings& readings) const;

private:
    // Nothing if the thread is not blocked.
    std::optional<census::StackId> read_stack(const SharedMemory& shared, ModuleFiles& modules, int memory);

    pid_t process_;
    StackCatalogue& stacks_;
    std::optional<mpl::SleepingStacks> sleepers_;
    std::size_t module_count_ = 0;  // When that was made. It knows no later module.

    // The last reading holds until the thread has run again.
    std::optional<census::StackId> last_stack_;
    std::optional<std::uint64_t> last_runnable_ns_;

    ByStack nanoseconds_;
};

}  // namespace mc::native
