#include "rts/machine/requests.hpp"

#include <utility>

#include "rts/machine/machine.hpp"

// A place for a debugger's breakpoint, between two threads' turns.
extern "C" [[gnu::noinline]] void mc_safe_point() { asm volatile(""); }

namespace mc::rts {

void Requests::post(std::function<void(Machine&)> work) {
    {
        const std::lock_guard lock(mutex_);
        work_.push_back(std::move(work));
        has_work_ = true;
    }
    // Should a turn that is just starting undo this, the timer ends it soon enough.
    machine_.registers.time_slice_is_over = true;
    machine_.registers.interrupt();
    machine_.scheduler.ring();
}

void Requests::serve() {
    mc_safe_point();
    if (!has_work_) return;
    std::vector<std::function<void(Machine&)>> due;
    {
        const std::lock_guard lock(mutex_);
        due.swap(work_);
        has_work_ = false;
    }
    for (const auto& work : due) work(machine_);
}

}  // namespace mc::rts
