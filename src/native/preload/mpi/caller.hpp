// What belongs to one thread that calls MPI.
#pragma once

#include <cstdint>

#include "native/preload/mpi/call_sites.hpp"
#include "native/preload/mpi/polling.hpp"
#include "native/preload/mpi/records.hpp"
#include "native/preload/mpi/scratch.hpp"
#include "native/protocol/shared_state.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native {

// See Note [A repeated send] in recorder.cpp.
struct LastSend {
    const void* frame;
    const void* line;
    std::uint32_t site;
    std::uint32_t repeats;
};

// It starts as zeros.
struct Caller {
    Thread* slot;
    const volatile std::uint64_t* mark;  // On the stack, in the outermost call.
    std::uint64_t failed_call;           // The value of `mpi_calls` when an error handler last ran.
    LastSend last_send;
    PollWatcher polls;
    Scratch requests;
    Scratch statuses;
    Scratch ranks;
    CallSites sites;
};

inline std::uint64_t ticks_now() { return read_ticks(records->uses_counter); }
inline std::uint64_t call_count(const Caller& caller) { return caller.slot->mpi_calls.load(std::memory_order_relaxed); }

// Gives the new count.
inline std::uint64_t step(Caller& caller) {
    const std::uint64_t count = call_count(caller) + 1;
    caller.slot->mpi_calls.store(count, std::memory_order_release);
    return count;
}

inline bool has_failed(const Caller& caller, int error) {
    return error != 0 || caller.failed_call == call_count(caller);
}
inline std::uint64_t mark_of(const Caller& caller) { return ~call_count(caller); }

}  // namespace mc::native

#pragma GCC visibility pop
