// How a profiler watches a run. It may read the machine and borrow the birth stacks of objects, but not allocate.
#pragma once

#include "rts/statistics.hpp"

namespace mc::rts {

class Machine;

class Observer {
public:
    Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() = default;

    // Asked before each minor collection. Heap::survivor_bytes bounds what was live at the one before.
    virtual bool wants_major(const Machine& machine) = 0;

    // After a major collection the heap holds only live objects, and Heap::for_each_object may be used.
    virtual void after_collection(Machine& machine, Collection collection) = 0;
};

}  // namespace mc::rts
