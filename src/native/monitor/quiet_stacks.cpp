#include "native/monitor/quiet_stacks.hpp"

#include <thread>

namespace mc::native {

census::Backtrace quiet_stack_of(RecordedProcess& process, pid_t thread, mpl::SleepingStacks& sleepers,
                                 supervisor::Deadline deadline) {
    std::atomic<pid_t>& asked = process.shared()->asked_thread;
    pid_t nobody = 0;
    const bool has_asked = asked.compare_exchange_strong(nobody, thread);
    std::optional<mpl::SleepingStack> asleep;
    while (!(has_asked && asked == 0) && !(asleep = sleepers.of(thread)) && std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    if (pid_t id = thread; has_asked && !asked.compare_exchange_strong(id, 0) && id == 0)
        return process.named_if_replaced(backtrace_in(process.shared()->answer, process.modules()));
    if (!asleep || asleep->addresses.empty()) return {};
    if (!asleep->is_whole) asleep->addresses.push_back(0);
    return process.named_if_replaced(process.modules().backtrace_of(asleep->addresses, process.python_frames(thread)));
}

}  // namespace mc::native
