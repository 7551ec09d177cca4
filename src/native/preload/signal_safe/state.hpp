// What the whole library knows about this process and this thread.
#pragma once

#include <array>
#include <atomic>
#include <csetjmp>
#include <cstddef>
#include <cstdint>
#include <span>

#include "native/protocol/shared_state.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native {

struct ThreadStorage;

// The kernel clears this in the child of a fork, however that was made.
struct Recording {
    SharedState* shared;  // Null if this process is not recorded.
    std::atomic<bool> is_tracking;
};

inline constinit Recording no_recording{};

struct ProcessState {
    Recording* recording = &no_recording;
    pid_t id = 0;  // Of the process that owns the shared state. The child of a vfork sees its parent's.
    pid_t monitor_id = 0;
    pid_t supervisor_id = 0;
    std::array<char, 64> monitor{};
    char* const* abort_message = nullptr;  // Where the C library leaves its reason for aborting.
    void (*describe_exception)(CrashRecord&) = nullptr;
    std::span<const Place> (*python_frames)(std::span<Place> room) = nullptr;
};

// One series of picked bytes. See Note [Sampling].
struct Picks {
    std::uint64_t next;
    std::uint64_t stratum_end;  // Of the stratum that has `next`.
};

struct ThreadState {
    std::uint64_t bytes_to_sample;  // Up to the next pick of either series. At 0, every allocation takes the slow path.
    std::uint64_t careful_bytes_to_sample;  // Takes its place in a careful thread. See Note [Careful threads].
    bool is_careful;
    Picks picks;
    Picks timing_picks;
    std::uint64_t random;
    std::uint64_t slow_calls;
    bool is_busy;  // Inside our own code, whose allocations are not the program's.
    bool is_exiting;
    sigjmp_buf* recovery;
    Thread* slot;
    ThreadStorage* storage;
    std::byte* signal_stack;  // Its lowest address.
};

inline constinit ProcessState this_process{};

// A preloaded library may use the model that needs no call, and so no allocation, to find a variable.
[[gnu::tls_model("initial-exec")]] inline constinit thread_local ThreadState this_thread{};

inline SharedState* shared_state() { return this_process.recording->shared; }
inline bool is_tracking() { return this_process.recording->is_tracking.load(std::memory_order_acquire); }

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
