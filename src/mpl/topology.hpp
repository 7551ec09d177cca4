// Where in the machine this process runs.
#pragma once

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

}  // namespace mc::mpl
