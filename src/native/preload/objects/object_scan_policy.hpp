// When the heap of a Python program is to be scanned.
#pragma once

#include <cstdint>

#include "native/protocol/shared_state.hpp"

namespace mc::native {

// Note [When objects have names]
// Python takes a name away before it frees the object, and gives one only after it has made it. So neither the
// allocation that makes a peak nor the release that ends it sees who holds the memory. Therefore:
//
// - Scans are made on the way up, as often as the monitor finds worth their time.
// - If a frame held much, the monitor leaves a word to watch, which changes when the frame has returned its result or
//   stored it. If the memory is still live then, it is scanned again under its new name.
// - At a drop from the peak, what has just lost its holder is given the one that it had in the scan before.
// - The last scan is made at the first allocation or release after the interpreter has begun to end, when the modules
//   are still whole.
//
// It needs the tracker's lock, and calls only functions of the interpreter that read a variable.
class ObjectScanPolicy {
public:
    // Whether an interpreter is running, or has only just stopped.
    bool applies();

    bool is_due(const SharedState& shared, std::uint64_t released_bytes);

    // Says whether it is the interpreter's last.
    bool before_scan(SharedState& shared);
    void after_scan(const SharedState& shared, std::uint64_t rest_until_ns);

    // Whether the heap is only what an interpreter has left behind, of which a scan would have nothing to say.
    bool is_left_over(const SharedState& shared) const {
        return !is_running_ && bytes_at_end_ > 0 && shared.live_bytes <= bytes_at_end_;
    }

private:
    // Drops of the two kinds rest apart, since each growth of a large list looks like a sudden one.
    enum class Reason { None, Growth, NewHolder, SuddenDrop, SteadyDrop };

    Reason reason_to_scan(const SharedState& shared, std::uint64_t released_bytes) const;

    bool is_running_ = false;
    Reason reason_ = Reason::None;
    unsigned repeats_ = 0;  // Scans for a new holder since the last for another reason.
    std::uint64_t scanned_bytes_ = 0;
    std::uint64_t bytes_at_end_ = 0;
    std::uint64_t sudden_rest_until_ns_ = 0;
    std::uint64_t steady_rest_until_ns_ = 0;
};

}  // namespace mc::native
