// The part of a scan that gives a Python program's blocks the program's own names.
#pragma once

#include <vector>

#include "native/monitor/object_graph.hpp"
#include "native/monitor/stack_catalogue.hpp"

namespace mc::native {

// What a scan keeps for the next. See Note [When objects have names].
struct EarlierObjects {
    struct Holding {
        Block block;
        Address holder;  // 0 for the root.
        census::Step root;
        NameId name;
        Hold hold;
    };

    NameTable names;
    std::vector<Holding> holdings;       // Those of much memory, each after its holder's.
    std::vector<Address> early_objects;  // Among those.
    std::uint64_t unnamed_bytes = 0;
    std::uint64_t most_bytes = 0;
};

bool has_readable_objects(const SharedMemory& shared);

// Note [Reading objects from outside]
// With --retainers each object is a recorded block, so the monitor can find them all and read them by the layouts of
// the interpreter's version. No code runs in the program: no reference count moves, no dict is made for an instance,
// and no finaliser can run. Nor is there need of the GIL or of a point between bytecodes, which a main thread that
// waits in `join` or in MPI never reaches, and which at the end of a peak comes too late.
//
// Fills in the heap's pointers, its named roots and its shapes, and tells the process when to ask again.
void scan_objects(ScannedHeap& heap, int memory, ProcessMemory& pieces, SharedMemory& shared, StackCatalogue& stacks,
                  EarlierObjects& earlier);

}  // namespace mc::native
