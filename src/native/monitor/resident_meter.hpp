// Takes censuses of a process's resident memory, on a thread of its own, so that a process which waits for one does not
// wait for the rest of the monitor's work. See Note [A brief resident peak].
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "mpl/channel.hpp"
#include "native/monitor/resident_census.hpp"
#include "native/monitor/shared_memory.hpp"

namespace mc::native {

class ResidentMeter {
public:
    // `memory` is the process's /proc/PID/mem. Throws std::system_error if there can be no thread.
    ResidentMeter(pid_t process, SharedMemory& shared, int memory);
    ~ResidentMeter();

    // Waits for a census of now, unless the last one is nearly that.
    void catch_up();

    // Those since the last call, in order of time.
    std::vector<ResidentCensus> take();

    // The latest figure that the kernel gave, and the highest.
    std::uint64_t latest_bytes() const { return latest_bytes_; }
    std::uint64_t highest_bytes() const { return highest_bytes_; }

private:
    void run();
    std::uint64_t look();
    bool is_due(std::uint64_t kernel_bytes, std::uint64_t now_ns) const;
    void measure(std::uint64_t kernel_bytes, std::optional<std::uint32_t> request);
    void keep(ResidentCensus census);
    ResidentPages read_pages(std::span<const KernelMapping> mappings, std::uint64_t kernel_bytes);
    void limit_pause();
    void answer(std::uint32_t request);
    KnownMemory known_memory() const;
    void read_table(Extent TableExtents::*table, auto&& add);

    const pid_t process_;
    SharedMemory& shared_;
    const int memory_;
    const mpl::Descriptor statm_;
    const mpl::Descriptor page_map_;
    const std::uint64_t start_ns_;

    std::mutex measuring_;          // For this group.
    std::uint64_t last_bytes_ = 0;  // Of the last census.
    std::uint64_t last_ns_ = 0;
    std::uint64_t last_changes_ = 0;
    std::uint64_t peak_bytes_ = 0;
    std::uint64_t failed_bytes_ = 0;  // When one was last given up.
    std::uint64_t rest_until_ns_ = 0;
    std::optional<std::uint64_t> pause_start_ns_;  // By the measuring thread's CPU clock.
    unsigned steps_ = 0;
    bool may_be_superseded_ = false;

    std::atomic<std::uint64_t> latest_bytes_ = 0;
    std::atomic<std::uint64_t> highest_bytes_ = 0;
    std::atomic<bool> is_stopping_ = false;
    std::mutex taking_;
    std::vector<ResidentCensus> censuses_;
    Progress progress_{[this] { limit_pause(); }};
    std::thread thread_;
};

}  // namespace mc::native
