// Records the stack that a signal has interrupted.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <csetjmp>
#include <cstddef>
#include <cstdint>
#include <span>

namespace mc::supervisor {

// For one thread at a time. It is large and all zeros, so in static storage it costs only the pages that are used.
class StackRecorder {
public:
    // An overflow of the usual 8 MB stack fits, even with the smallest frames.
    static constexpr std::size_t kMostFrames = std::size_t{1} << 19U;

    // Call this outside any handler: the unwinder fills its tables when it is first used, and after frames are
    // registered.
    static void prepare();

    // From a handler. Each address lies inside the instruction that was under way, innermost first.
    void record();
    std::span<const std::uintptr_t> stack() const { return {addresses_, depth_}; }

    // For the handler of faults. If it was `record` that faulted, on a stack that is corrupt, this goes back there.
    void escape_if_recording();

private:
    std::atomic<pid_t> thread_;
    sigjmp_buf escape_;
    std::size_t depth_;
    std::uintptr_t addresses_[kMostFrames];
};

}  // namespace mc::supervisor
