// What belongs to one thread that calls MPI.
#pragma once

#include <cstdint>

#include "native/preload/mpi/call_sites.hpp"
#include "native/preload/mpi/polling.hpp"
#include "native/preload/mpi/recorder.hpp"
#include "native/preload/mpi/records.hpp"
#include "native/preload/mpi/scratch.hpp"
#include "native/preload/signal_safe/state.hpp"
#include "native/protocol/shared_state.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native {

struct SendOrigin {
    const CallMark* mark;
    const void* line;

    bool operator==(const SendOrigin&) const = default;
};

// See Note [A repeated send] in quick_calls.hpp.
struct LastSend {
    SendOrigin trusted;  // Null until there have been enough repeats.
    std::uint32_t site;
    std::uint32_t repeats;

    // While one is under way, those of its arguments that are not in its envelope.
    Word count = 0;
    Word type = 0;
    Word request = 0;
};

// It starts as zeros.
struct Caller {
    Thread* slot;
    const CallMark* mark;
    std::uint64_t failed_call;  // The value of `mpi_calls` when an error handler last ran.
    LastSend last_send;
    PollWatcher polls;
    Scratch requests;
    Scratch statuses;
    Scratch ranks;
    CallSites sites;
};

[[gnu::tls_model("initial-exec")]] inline constinit thread_local Caller* own_caller = nullptr;

inline std::uint64_t ticks_now() { return read_ticks(records->uses_counter); }
inline std::uint64_t call_count(const Caller& caller) { return caller.slot->mpi_calls.load(std::memory_order_relaxed); }

inline bool has_failed(const Caller& caller, int error) {
    return error != 0 || caller.failed_call == call_count(caller);
}
inline std::uint64_t mark_of(const Caller& caller) { return ~call_count(caller); }

inline void enter_call(Caller& caller, CallMark& mark) {
    Thread& slot = *caller.slot;
    const std::uint64_t count = call_count(caller) + 1;
    caller.mark = &mark;
    mark = ~count;
    slot.mpi_calls.store(count, std::memory_order_release);
}

inline void leave_call(const Caller& caller) {
    Thread& slot = *caller.slot;
    const std::uint64_t count = call_count(caller) + 1;
    slot.mpi.call.store(MpiCallId::None, std::memory_order_relaxed);
    slot.mpi_calls.store(count, std::memory_order_release);
}

// This thread's, if it is still in the call that has this mark. It is not once a later call has taken that one for
// abandoned. The child of a fork in a callback has its parent's records.
inline Caller* caller_with(const CallMark& mark) {
    Caller* const caller = own_caller;
    const bool is_in_it =
        caller != nullptr && caller->mark == &mark && shared_state() != nullptr && mark == mark_of(*caller);
    return is_in_it ? caller : nullptr;
}

}  // namespace mc::native

#pragma GCC visibility pop
