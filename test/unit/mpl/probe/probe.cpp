// Prints backtraces of known shapes. It is linked once with each back end, and read by backtrace_test.py.
#include <mpi.h>

#include <string_view>

#include "mpl/assert.hpp"
#include "mpl/backtrace.h"

extern "C" void f();

namespace probe {

[[gnu::always_inline]] inline void inlined_step(FILE* output) {
    MPL_backtrace_show(output);  // The inlined call.
}

template <class Number>
Number outer_step(Number number) {
    inlined_step(stdout);  // The outer call.
    return number;
}

void pong(int depth);

void ping(int depth) { depth == 0 ? MPL_backtrace_show(stdout) : pong(depth - 1); }

void pong(int depth) { ping(depth - 1); }

// Every frame returns to a different address, so none can be folded.
template <int kDepth>
void distinct_frames() {
    if constexpr (kDepth == 0) {
        MPL_backtrace_show(stdout);
    } else {
        distinct_frames<kDepth - 1>();
    }
}

// The other ranks wait for the failing one for ever, unless its failure ends the job.
void fail_on_last_rank() {
    int rank = 0;
    int size = 0;
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MC_ASSERT(rank + 1 < size);  // The assertion.
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
}

}  // namespace probe

int main(int argument_count, char** arguments) {
    const std::string_view shape = argument_count > 1 ? arguments[1] : "";
    if (shape == "inlined") {
        probe::outer_step(1.0);
    } else if (shape == "c") {
        f();
    } else if (shape == "recursive") {
        probe::ping(50'000);
    } else if (shape == "distinct") {
        probe::distinct_frames<300>();
    } else if (shape == "assertion") {
        probe::fail_on_last_rank();
    } else {
        mc::mpl::broken_invariant("no such shape");
    }
}
