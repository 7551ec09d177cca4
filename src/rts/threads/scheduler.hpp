// Which threads exist, and which runs next.
#pragma once

#include <concepts>
#include <cstdint>
#include <deque>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "rts/closure/objects.hpp"

namespace mc::rts {

class Scheduler {
public:
    // Oldest first. Just after a major collection none of them has ended.
    std::span<Thread* const> threads() const { return threads_; }

    // Gives it a number and lets it run.
    void add(Thread& thread);
    void forget_ended();

    // The thread must be in no WaitQueue.
    void wake(Thread& thread);
    void sleep_until(Thread& thread, std::uint64_t wake_time_ns);
    void wait_for_file(Thread& thread, int descriptor, short events);
    // Undoes either of the two above.
    void cancel_wait(Thread& thread);

    // Waits for timers and files if it must. Null if no thread can ever run unless an exception wakes it.
    Thread* take_next();
    bool has_others() const { return !runnable_.empty() || !sleepers_.empty() || !file_waits_.empty(); }

    // Those that will run whether or not anything points to them. The running thread is not among them.
    void for_each_live_root(std::invocable<Thread&> auto&& visit) const {
        for (Thread* thread : runnable_) visit(*thread);
        for (const Sleeper& sleeper : sleepers_) visit(*std::get<Thread*>(sleeper));
        for (const FileWait& wait : file_waits_) visit(*wait.thread);
    }

private:
    using Sleeper = std::tuple<std::uint64_t, std::uint64_t, Thread*>;  // By wake time, and then by thread number.

    struct FileWait {
        Thread* thread;
        int descriptor;
        short events;
    };

    void wake_sleepers();
    void poll_files(bool may_wait);

    std::vector<Thread*> threads_;
    std::deque<Thread*> runnable_;
    std::set<Sleeper> sleepers_;
    std::vector<FileWait> file_waits_;
    std::uint64_t threads_made_ = 0;
};

}  // namespace mc::rts
