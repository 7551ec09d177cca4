#include "rts/cost/ticker.hpp"

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <csignal>

#include "rts/machine/machine.hpp"

namespace mc::rts {
namespace {

// Other ranks are answered only between slices.
std::chrono::nanoseconds time_slice(const Machine& machine) {
    return std::chrono::milliseconds(machine.remote != nullptr ? 1 : 20);
}

}  // namespace

Ticker::Ticker(Machine& machine) : machine_(machine) {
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
    const std::chrono::nanoseconds tick(machine_.options.tick_nanoseconds);
    Clock::time_point next_slice = Clock::now() + time_slice(machine_);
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
        if (now >= next_slice) {
            machine_.registers.time_slice_is_over = true;
            machine_.registers.interrupt();
            next_slice += (1 + (now - next_slice) / time_slice(machine_)) * time_slice(machine_);
        }
    }
}

void Ticker::charge(std::uint64_t ticks) {
    Statistics& statistics = machine_.statistics;
    switch (statistics.activity.load(std::memory_order_relaxed)) {
    case Activity::Running:
        machine_.stacks[machine_.registers.stack()].ticks += static_cast<std::uint32_t>(ticks);
        return;
    case Activity::Collecting: statistics.collecting_ticks += ticks; return;
    case Activity::Observing: statistics.observing_ticks += ticks; return;
    case Activity::Idle: statistics.idle_ticks += ticks; return;
    }
}

}  // namespace mc::rts
