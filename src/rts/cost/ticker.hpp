// The timer's thread, which counts ticks and ends time slices for as long as this object lives.
//
// A thread rather than a signal, so that no system call of the program's or of MPI's is interrupted.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

#include "rts/cost/stacks.hpp"
#include "rts/registers.hpp"
#include "rts/statistics.hpp"

namespace mc::rts {

class Ticker {
public:
    struct Periods {
        std::chrono::nanoseconds tick;  // With 0 no ticks are counted.
        std::chrono::nanoseconds time_slice;
    };

    // A slice also ends at the first tick from `wake_time_ns`, which is by mpl::wall_time_ns.
    Ticker(Registers& registers, CostCentreStacks& stacks, Statistics& statistics,
           const std::atomic<std::uint64_t>& wake_time_ns, Periods periods);
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;
    ~Ticker();

private:
    void run();
    void charge(std::uint64_t ticks);

    Registers& registers_;
    CostCentreStacks& stacks_;
    Statistics& statistics_;
    const std::atomic<std::uint64_t>& wake_time_ns_;
    const Periods periods_;
    std::mutex mutex_;
    std::condition_variable stopping_changed_;
    bool is_stopping_ = false;
    std::thread thread_;
};

}  // namespace mc::rts
