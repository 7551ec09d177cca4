// The timer's thread, which counts ticks and ends time slices for as long as this object lives.
//
// A thread rather than a signal, so that no system call of the program's or of MPI's is interrupted.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

namespace mc::rts {

class Machine;

class Ticker {
public:
    explicit Ticker(Machine& machine);
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;
    ~Ticker();

private:
    void run();
    void charge(std::uint64_t ticks);

    Machine& machine_;
    std::mutex mutex_;
    std::condition_variable stopping_changed_;
    bool is_stopping_ = false;
    std::thread thread_;
};

}  // namespace mc::rts
