// Which of another process's pages are in memory, from /proc. It needs no privilege and does not stop the process.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "native/monitor/progress.hpp"
#include "native/protocol/block.hpp"

namespace mc::native {

// A line of /proc/PID/maps.
struct KernelMapping {
    Extent extent{};
    bool is_accessible = true;
    bool is_shared = false;
    std::uint64_t offset = 0;
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::string name{};  // A path, something in brackets, or nothing.

    bool is_segment() const { return name.starts_with("/SYSV"); }  // System V's, whose number is then `inode`.
    bool has_file() const { return name.starts_with('/'); }
};

// In order of address. Empty once the process has gone.
std::vector<KernelMapping> kernel_mappings(pid_t process, const Progress& progress = {});

class ResidentPages {
public:
    struct Run {
        Extent extent;
        bool is_shared;  // Some other process has it too.
    };

    ResidentPages() = default;
    explicit ResidentPages(std::vector<Run> runs);  // In order of address.

    // `page_map` is the process's /proc/PID/pagemap, and `kernel_bytes` what the kernel counts as resident. Of a
    // mapping with more than `most_probes` page tables, only about that many are read, and those where the answer
    // changes. Unlike smaps, this never holds the lock on the process's mappings for more than one page table.
    static ResidentPages read(int page_map, std::span<const KernelMapping> mappings, std::uint64_t kernel_bytes,
                              std::uint64_t most_probes, const Progress& progress = {});

    std::uint64_t total_bytes() const { return bytes_before_.back(); }
    std::uint64_t bytes_in(Extent extent) const { return bytes_below(extent.end) - bytes_below(extent.start); }

    // They are not cut to the extent.
    std::span<const Run> runs_in(Extent extent) const;

private:
    std::uint64_t bytes_below(std::uintptr_t address) const;

    std::vector<Run> runs_;
    std::vector<std::uint64_t> bytes_before_{0};  // Each run, and then of all.
};

}  // namespace mc::native
