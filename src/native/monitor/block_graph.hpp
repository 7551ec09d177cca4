// A scanned heap as the graph that the retainer pass and the deep pass take.
#pragma once

#include "census/symbols/symboliser.hpp"
#include "native/monitor/heap_history.hpp"
#include "native/monitor/scanned_heap.hpp"

namespace mc::native {

// Note [Tiers of roots]
// A conservative scan also finds pointers that hold nothing: an old copy on a stack, a buffer's address in a request
// that MPI has done with. So a block that the program's variables reach is theirs alone, and one that a stack reaches
// is not a library's. Pointers from a later tier into an earlier one are dropped. What MPI made is always in the last.
ScanResults find_holders(ScannedHeap heap, StackCatalogue& stacks, census::Symboliser& symbols, Progress& progress);

}  // namespace mc::native
