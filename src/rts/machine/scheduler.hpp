// Which threads exist, and which runs next.
#pragma once

#include <atomic>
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
    struct FileWait {
        Thread* thread;
        int descriptor;
        short events;
    };

    Scheduler();
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    ~Scheduler();

    // Oldest first. Just after a major collection none of them has ended.
    std::span<Thread* const> threads() const { return threads_; }

    // For a HeapCopy, which puts them back before any thread runs.
    void exchange_threads(std::vector<Thread*>& others) { threads_.swap(others); }

    // Gives it a number and lets it run.
    void add(Thread& thread);
    void forget_ended();
    // Takes the thread that was just added out of the queue, for the caller to run.
    void take_newest() { runnable_.pop_back(); }

    // The thread must be in no WaitQueue.
    void wake(Thread& thread) {
        thread.state = ThreadState::Runnable;
        runnable_.push_back(&thread);
    }
    void sleep_until(Thread& thread, std::uint64_t wake_time_ns);
    void wait_for_file(Thread& thread, int descriptor, short events);
    // Undoes either of the two above.
    void cancel_wait(Thread& thread);

    const FileWait& file_wait(const Thread& thread) const;
    const std::deque<Thread*>& run_queue() const { return runnable_; }

    // For any OS thread. Since when, by mpl::wall_time_ns, all threads have been blocked on something other than a
    // timer; 0 if they are not.
    std::uint64_t stalled_since_ns() const { return stalled_since_ns_.load(std::memory_order_relaxed); }

    // For any OS thread. When, by mpl::wall_time_ns, the first sleeper is due.
    const std::atomic<std::uint64_t>& wake_time_ns() const { return wake_time_ns_; }
    void wake_sleepers();

    // For any OS thread. Ends the wait that `take_next` is in, or its next one.
    void ring() const;

    // Waits once for a timer, a file or `ring` if it must. Null if there is still no thread to run, and then unless
    // `has_others` there never will be.
    Thread* take_next() { return has_others() ? take_next(kForever) : nullptr; }
    // The same, for a machine whose threads other ranks may wake.
    Thread* take_next(std::uint64_t longest_wait_ns);
    bool has_others() const { return !runnable_.empty() || !sleepers_.empty() || !file_waits_.empty(); }

    // Those that will run whether or not anything points to them. The running thread is not among them.
    void for_each_live_root(std::invocable<Thread&> auto&& visit) const {
        for (Thread* thread : runnable_) visit(*thread);
        for (const Sleeper& sleeper : sleepers_) visit(*std::get<Thread*>(sleeper));
        for (const FileWait& wait : file_waits_) visit(*wait.thread);
    }

private:
    using Sleeper = std::tuple<std::uint64_t, std::uint64_t, Thread*>;  // By wake time, and then by thread number.

    static constexpr std::uint64_t kForever = UINT64_MAX;

    void note_first_sleeper();
    void poll_files(std::uint64_t wait_ns);

    std::vector<Thread*> threads_;
    std::deque<Thread*> runnable_;
    std::set<Sleeper> sleepers_;
    std::vector<FileWait> file_waits_;
    std::uint64_t threads_made_ = 0;
    std::atomic<std::uint64_t> stalled_since_ns_ = 0;
    std::atomic<std::uint64_t> wake_time_ns_ = kForever;
    int bell_;  // An eventfd.
};

}  // namespace mc::rts
