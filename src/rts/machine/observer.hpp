// How a profiler observes a run. It may read the machine and borrow the birth stacks of objects, but not allocate.
#pragma once

#include <cstddef>
#include <string>

#include "rts/statistics.hpp"

namespace mc::rts {

class Machine;
struct Closure;

class Observer {
public:
    Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() = default;

    // Asked before each minor collection, and then just after it. Heap::survivor_bytes bounds what was live at the
    // latest.
    virtual bool wants_major_instead() = 0;
    virtual bool wants_major_too() = 0;

    // The next major collection is one that the program asked for.
    virtual void expect_requested_collection() {}

    // After a major collection the heap holds only live objects, and Heap::for_each_object may be used.
    virtual void after_collection(Machine& machine, Collection collection) = 0;

    // Only from an image with stamps; see bytecode/stamps.hpp. The size is 0 if the header still tells it.
    virtual void note_use(Closure& /*object*/, std::size_t /*size_words*/) {}

    // The program has named this moment.
    virtual void mark(const std::string& /*label*/) {}
    // All ranks have stopped for a census, which has a label if the program asked for it. It may collect.
    virtual void take_job_census(const std::string& /*label*/) {}
};

}  // namespace mc::rts
