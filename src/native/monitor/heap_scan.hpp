// The conservative scan: any aligned word that points into a block is taken for a pointer to it.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

#include "census/heap/rooted_graph.hpp"
#include "census/symbols/symboliser.hpp"
#include "native/monitor/module_files.hpp"

namespace mc::native {

using BlockId = std::uint32_t;

// Whose claim to a block comes first.
enum class Tier { Variable, Stack, Library };

struct ScannedRoot {
    census::Step step;
    Tier tier;
    std::vector<BlockId> targets;
};

inline census::Step mpi_root() { return {census::StepKind::Runtime, "MPI"}; }

struct ScannedHeap {
    std::vector<Block> blocks;                // In order of address.
    std::vector<std::size_t> first_pointers;  // For each block and one more, a position in `pointers`.
    std::vector<BlockId> pointers;
    std::vector<ScannedRoot> roots;
};

// `memory` is the process's /proc/PID/mem, and the process is waiting with its tracker locked. Its other threads are
// stopped here, until it goes on.
ScannedHeap scan_heap(pid_t process, int memory, SharedMemory& shared, ModuleFiles& modules,
                      census::Symboliser& symbols);

}  // namespace mc::native
