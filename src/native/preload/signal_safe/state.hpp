// What the whole library knows about this process and this thread.
#pragma once

#include <array>
#include <atomic>
#include <csetjmp>
#include <cstdint>

#include "native/protocol/shared_state.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native {

struct Workspace;

struct ProcessState {
    SharedState* shared;  // Null if this process is not recorded, as in the child of a fork.
    pid_t id;             // Of the process that owns the shared state. The child of a vfork sees its parent's.
    std::atomic<bool> is_recording;
    std::array<char, 64> monitor;
    char* const* abort_message;  // Where the C library leaves its reason for aborting.
    void (*describe_exception)(CrashRecord&);
};

struct ThreadState {
    std::uint64_t bytes_to_sample;  // See Note [Sampling]. At 0, every allocation takes the slow path.
    std::uint64_t rest_of_stratum;
    std::uint64_t random;
    std::uint64_t slow_calls;
    bool is_busy;  // Inside our own code, whose allocations are not the program's.
    sigjmp_buf* recovery;
    Thread* slot;
    Workspace* workspace;
};

inline constinit ProcessState this_process{};

// A preloaded library may use the model that needs no call, and so no allocation, to find a variable.
[[gnu::tls_model("initial-exec")]] inline constinit thread_local ThreadState this_thread{};

// Runs `work`, and says whether it got to its end without a fault. What it had locked then stays locked.
template <class Work>
bool survives(Work&& work) {
    sigjmp_buf recovery;
    sigjmp_buf* const outer = this_thread.recovery;
    if (sigsetjmp(recovery, 0) != 0) {
        this_thread.recovery = outer;
        return false;
    }
    this_thread.recovery = &recovery;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    work();
    std::atomic_signal_fence(std::memory_order_seq_cst);
    this_thread.recovery = outer;
    return true;
}

}  // namespace mc::native

#pragma GCC visibility pop
