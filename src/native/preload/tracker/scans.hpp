// When the monitor is to scan the heap for what holds each block, and the process's part in that.
#pragma once

#include <cstdint>

#include "native/preload/objects/object_scan_policy.hpp"
#include "native/protocol/control_socket.hpp"
#include "native/protocol/shared_state.hpp"

namespace mc::native {

// A process may always open its own memory, so the monitor needs no leave to trace it. Negative if that fails.
int open_own_memory();

// A peak is known only once it has passed. So a scan is due when the heap, clearly larger than at the last scan, is
// about to drop from its peak. It is due too whenever the heap has doubled, for a job that grows until it is killed.
class ScanPolicy {
public:
    bool is_due(const SharedState& shared, std::uint64_t released_bytes);

    // Waits while the monitor scans.
    void scan(Call call);

private:
    std::uint64_t scanned_bytes_ = std::uint64_t{1} << 19;
    std::uint64_t rest_until_ns_ = 0;
    ObjectScanPolicy objects_;  // It has the say while a Python interpreter runs.
};

}  // namespace mc::native
