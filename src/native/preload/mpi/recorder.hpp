// What happens before and after every call on MPI.
#pragma once

#include <cstdint>

#include "native/preload/mpi/invocation.hpp"
#include "native/protocol/shared_state.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native {

struct Caller;

// A word on the stack of a thread's outermost call, by which that is told from one that has been abandoned.
using CallMark = volatile std::uint64_t;

// Lets the monitor see that this thread is in an MPI call, and whether it is still the same one.
class InsideCall {
public:
    InsideCall();
    explicit InsideCall(MpiCallId untimed);  // This one shows which call it is, but not for how long.
    InsideCall(const InsideCall&) = delete;
    InsideCall& operator=(const InsideCall&) = delete;
    ~InsideCall();

    // Null if another call has made this one, or it is our own, or the process is not recorded.
    Caller* caller() const { return caller_; }
    bool is_outermost() const { return caller_ != nullptr; }

    // It is not once a later call has taken this one for abandoned.
    bool is_current() const;

private:
    Caller* caller_ = nullptr;
    CallMark mark_ = 0;
};

// Before the first call that starts MPI, and again if MPI has been loaded anew.
void open_mpi_records(const LoadedModule& mpi);

// Once MPI_Init has returned.
void note_world_started();

// With sessions, threads may call at once whatever MPI_Init was told.
void note_session_starting();

// Makes the call, and records it.
int record_call(Invocation& invocation);

// The calls on which a message's latency depends have copies of that, in which their rows are constants and fewer words
// are passed on. See bench/mpi-calls, and quick_calls.hpp for sends and MPI_Recv.
#define MC_FREQUENT_MPI_CALLS(ROW) ROW(Irecv) ROW(Wait) ROW(Waitall) ROW(Test) ROW(Iprobe) ROW(Allreduce)

template <MpiCallId Id>
int record_frequent_call(MC_FEW_WORDS(Word), std::uint32_t hook);

// Likewise, but it needs all the words.
int record_sendrecv(MC_WORDS(Word), std::uint32_t hook);

// The call that this thread is in has failed, whatever it returns.
void note_error_raised();

// Calls `yield`, and keeps its time from being taken for work.
int yield_between_polls(int (*yield)());

}  // namespace mc::native

#pragma GCC visibility pop
