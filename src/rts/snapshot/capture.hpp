// Taking a snapshot of a machine. Nothing is evaluated or moved, and the heap is left as it was.
#pragma once

#include <string>

#include "rts/machine/machine.hpp"
#include "rts/snapshot/snapshot.hpp"

namespace mc::rts::snapshot {

struct Capture {
    std::string file;
    ObjectId sought = kNoObject;  // None if nothing that is reachable has that address.
};

// At a safe point: all that can be reached from the roots. While it runs it needs 16 bytes for each object.
Capture capture(Machine& machine, const Heading& heading, const void* sought = nullptr);

// At any moment outside a collection or a census: all that can be reached from one object, stacks apart.
Capture capture_from(Machine& machine, Closure& closure);

}  // namespace mc::rts::snapshot
