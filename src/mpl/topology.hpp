// Where in the machine this process runs.
#pragma once

#include <cstddef>
#include <string>

namespace mc::mpl {

struct Placement {
    static constexpr int kUnknown = -1;

    std::string host;
    int core = kUnknown;       // hwloc's logical index, as lstopo shows it.
    int numa_node = kUnknown;  // Likewise.
    bool bound = false;        // To that core. If not, it is only where the calling thread last ran.
};

// Loads the topology, which takes a few milliseconds, so call it once. What hwloc cannot tell stays unknown.
Placement current_placement();

// Asks for this memory to be on the calling thread's NUMA node, if the thread is bound within one. It may not be had.
// Gives the thread's share of the caches: of each that serves its core, the size divided among that cache's cores; 0 if
// unknown. This loads the topology too.
std::size_t settle_near_thread(void* memory, std::size_t size_bytes);

}  // namespace mc::mpl
