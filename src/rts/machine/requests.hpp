// Work that another OS thread wants done where the heap and the stacks may be read. See Note [Safe points].
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <vector>

namespace mc::rts {

class Machine;

class Requests {
public:
    explicit Requests(Machine& machine) : machine_(machine) {}

    // From any OS thread, but not from a signal handler. The machine's own does the work between two threads' turns,
    // or at once if it is waiting; the work may collect. A collection or a primitive is not cut short, and nothing is
    // done once the run is over, so whoever waits for the work needs a deadline.
    void post(std::function<void(Machine&)> work);

    // On the machine's OS thread, while no Haskell thread is running.
    void serve();

private:
    Machine& machine_;
    std::atomic<bool> has_work_ = false;
    std::mutex mutex_;
    std::vector<std::function<void(Machine&)>> work_;
};

}  // namespace mc::rts
