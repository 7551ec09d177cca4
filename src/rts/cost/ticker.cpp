#include "rts/cost/ticker.hpp"

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <csignal>

#include "mpl/clock.hpp"

namespace mc::rts {

Ticker::Ticker(Registers& registers, CostCentreStacks& stacks, Statistics& statistics,
               const std::atomic<std::uint64_t>& wake_time_ns, Periods periods)
    : registers_(registers), stacks_(stacks), statistics_(statistics), wake_time_ns_(wake_time_ns), periods_(periods) {
    // The new thread inherits this mask, so signals meant for the process never land on it.
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    thread_ = std::thread([this] { run(); });
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
}

Ticker::~Ticker() {
    {
        const std::lock_guard lock(mutex_);
        is_stopping_ = true;
    }
    stopping_changed_.notify_one();
    thread_.join();
}

void Ticker::run() {
    using Clock = std::chrono::steady_clock;
    const auto [tick, time_slice] = periods_;
    Clock::time_point next_slice = Clock::now() + time_slice;
    Clock::time_point next_tick = tick.count() == 0 ? Clock::time_point::max() : Clock::now() + tick;

    std::unique_lock lock(mutex_);
    while (!stopping_changed_.wait_until(lock, std::min(next_tick, next_slice), [this] { return is_stopping_; })) {
        const Clock::time_point now = Clock::now();
        if (now >= next_tick) {
            // Ticks follow the wall clock, so a late wake-up counts all that it missed.
            const auto due = 1 + (now - next_tick) / tick;
            charge(static_cast<std::uint64_t>(due));
            next_tick += due * tick;
        }
        if (now >= next_slice || mpl::wall_time_ns() >= wake_time_ns_.load(std::memory_order_relaxed)) {
            registers_.time_slice_is_over = true;
            registers_.interrupt();
        }
        if (now >= next_slice) next_slice += (1 + (now - next_slice) / time_slice) * time_slice;
    }
}

void Ticker::charge(std::uint64_t ticks) {
    switch (statistics_.activity.load(std::memory_order_relaxed)) {
    case Activity::Running: stacks_[registers_.stack()].ticks += static_cast<std::uint32_t>(ticks); return;
    case Activity::Collecting: statistics_.collecting_ticks += ticks; return;
    case Activity::Observing: statistics_.observing_ticks += ticks; return;
    case Activity::Idle: statistics_.idle_ticks += ticks; return;
    }
}

}  // namespace mc::rts
