// The conservative scan: any aligned word that points into a block is taken for a pointer to it.
#pragma once

#include <sys/types.h>

#include "census/symbols/symboliser.hpp"
#include "native/monitor/module_files.hpp"
#include "native/monitor/object_scan.hpp"
#include "native/monitor/scanned_heap.hpp"

namespace mc::native {

// `memory` is the process's /proc/PID/mem, and the process is waiting with its tracker locked. Its other threads are
// stopped here, until it goes on.
ScannedHeap scan_heap(pid_t process, int memory, SharedMemory& shared, ModuleFiles& modules,
                      census::Symboliser& symbols, StackCatalogue& stacks, EarlierObjects& earlier);

}  // namespace mc::native
