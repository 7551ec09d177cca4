// A machine's dealings with C.
//
// Note [Calling C]
// A value crosses as the bits of one word, and a signature says what they are; see bytecode/c_types.hpp. Code stores
// the arguments one by one and then calls, with no safe point between. C runs on the machine's own OS thread, so no
// Haskell thread runs until it returns, as in GHC's runtime without -threaded. If C calls back, a new Haskell thread
// runs the function, under a nested loop of the scheduler in which other threads run too.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "rts/foreign/calls.hpp"
#include "rts/foreign/finalizers.hpp"
#include "rts/foreign/memory.hpp"
#include "rts/foreign/symbols.hpp"

namespace mc::rts {

struct Foreign {
    struct Callback {
        Thread* caller;  // It is in no queue, so this keeps it alive.
        Thread* thread;
        std::span<const Word> arguments;  // The stable pointer of the function, and then C's.
        Word result = 0;
    };

    // Throws std::runtime_error if the image's C code cannot be loaded.
    Foreign(const bytecode::Image& image, Heap& heap) : symbols(image.shared_object), memory(heap) {}

    bool is_waiting_for_c(const Thread* thread) const {
        return std::ranges::find(callbacks, thread, &Callback::caller) != callbacks.end();
    }

    Symbols symbols;
    Calls calls;
    CFinalizers finalizers;
    ForeignMemory memory;
    std::vector<Callback> callbacks;  // Those under way, outermost first.

    // Runs threads until this one, the newest, has ended or the program has.
    std::function<void(Thread&)> run_to_end;
};

}  // namespace mc::rts
