#include "rts/machine/scheduler.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "mpl/clock.hpp"

namespace mc::rts {

Scheduler::Scheduler() : bell_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

Scheduler::~Scheduler() { close(bell_); }

void Scheduler::ring() const { eventfd_write(bell_, 1); }

void Scheduler::add(Thread& thread) {
    thread.number = ++threads_made_;
    threads_.push_back(&thread);
    wake(thread);
}

void Scheduler::forget_ended() {
    const auto has_ended = [](const Thread* thread) { return thread->has_ended(); };
    std::erase_if(threads_, has_ended);
    std::erase_if(runnable_, has_ended);
}

void Scheduler::sleep_until(Thread& thread, std::uint64_t wake_time_ns) {
    thread.state = ThreadState::OnTimer;
    thread.wake_time_ns = wake_time_ns;
    sleepers_.emplace(wake_time_ns, thread.number, &thread);
    note_first_sleeper();
}

void Scheduler::note_first_sleeper() {
    wake_time_ns_.store(sleepers_.empty() ? kForever : std::get<0>(*sleepers_.begin()), std::memory_order_relaxed);
}

void Scheduler::wait_for_file(Thread& thread, int descriptor, short events) {
    thread.state = ThreadState::OnFile;
    file_waits_.push_back({&thread, descriptor, events});
}

void Scheduler::cancel_wait(Thread& thread) {
    sleepers_.erase({thread.wake_time_ns, thread.number, &thread});
    note_first_sleeper();
    std::erase_if(file_waits_, [&](const FileWait& wait) { return wait.thread == &thread; });
}

const Scheduler::FileWait& Scheduler::file_wait(const Thread& thread) const {
    return *std::ranges::find(file_waits_, &thread, &FileWait::thread);
}

Thread* Scheduler::take_next(std::uint64_t longest_wait_ns) {
    if (runnable_.empty() && sleepers_.empty() && stalled_since_ns() == 0) stalled_since_ns_ = mpl::wall_time_ns();
    if (runnable_.empty() || !file_waits_.empty()) poll_files(runnable_.empty() ? longest_wait_ns : 0);
    wake_sleepers();
    if (runnable_.empty()) return nullptr;
    stalled_since_ns_.store(0, std::memory_order_relaxed);
    Thread* const thread = runnable_.front();
    runnable_.pop_front();
    return thread->has_ended() ? nullptr : thread;  // An exception may have ended it while it was queued.
}

void Scheduler::wake_sleepers() {
    if (sleepers_.empty()) return;
    const std::uint64_t now = mpl::wall_time_ns();
    while (!sleepers_.empty() && std::get<0>(*sleepers_.begin()) <= now) {
        wake(*std::get<Thread*>(*sleepers_.begin()));
        sleepers_.erase(sleepers_.begin());
    }
    note_first_sleeper();
}

// The wait ends early when a file is ready, the first sleeper is due or the bell rings.
void Scheduler::poll_files(std::uint64_t wait_ns) {
    constexpr std::uint64_t kSecondNs = 1'000'000'000;
    if (!sleepers_.empty()) {
        const std::uint64_t now = mpl::wall_time_ns();
        wait_ns = std::min(wait_ns, std::max(std::get<0>(*sleepers_.begin()), now) - now);
    }
    const timespec timeout{static_cast<std::time_t>(wait_ns / kSecondNs), static_cast<long>(wait_ns % kSecondNs)};
    std::vector<pollfd> files;
    files.reserve(file_waits_.size() + 1);
    for (const FileWait& wait : file_waits_) files.push_back({wait.descriptor, wait.events, 0});
    files.push_back({bell_, POLLIN, 0});
    if (ppoll(files.data(), files.size(), wait_ns == kForever ? nullptr : &timeout, nullptr) <= 0) return;

    if (eventfd_t rings = 0; files.back().revents != 0) eventfd_read(bell_, &rings);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < file_waits_.size(); ++index) {
        if (files[index].revents != 0) {
            wake(*file_waits_[index].thread);
        } else {
            file_waits_[kept++] = file_waits_[index];
        }
    }
    file_waits_.resize(kept);
}

}  // namespace mc::rts
