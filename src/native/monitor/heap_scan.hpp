// The conservative scan: any aligned word that points into a block is taken for a pointer to it.
#pragma once

#include "census/symbols/symboliser.hpp"
#include "native/monitor/heap_snapshot.hpp"

namespace mc::native {

// The process need not wait.
ScannedHeap scan_heap(HeapSnapshot snapshot, const SharedMemory& shared, ModuleFiles& modules,
                      census::Symboliser& symbols, Progress& progress);

}  // namespace mc::native
