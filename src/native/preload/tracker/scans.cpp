#include "native/preload/tracker/scans.hpp"

#include <fcntl.h>

#include <algorithm>

#include "native/preload/signal_safe/connection.hpp"
#include "native/preload/signal_safe/state.hpp"
#include "native/preload/tracker/clock.hpp"
#include "native/preload/tracker/threads.hpp"
#include "native/protocol/futex.hpp"

namespace mc::native {
namespace {

constexpr std::uint64_t kRestsPerScan = 10;

[[gnu::noinline]] void wait_for_monitor(SharedState& shared, Call call) {
    const int saved_errno = errno;
    if (own_storage() != nullptr) {
        this_thread.slot->registers = {};
        this_thread.slot->stack_pointer = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    }
    const int memory = open_own_memory();
    shared.scanning_thread = static_cast<pid_t>(syscall(SYS_gettid));
    shared.is_scanning = 1;
    ++shared.scans_asked;
    { const Connection connection(call, 0, memory); }
    shared.is_scanning = 0;
    futex_wake(shared.is_scanning);
    if (memory >= 0) syscall(SYS_close, memory);
    errno = saved_errno;
}

}  // namespace

int open_own_memory() {
    return static_cast<int>(syscall(SYS_openat, AT_FDCWD, "/proc/self/mem", O_RDONLY | O_CLOEXEC));
}

bool ScanPolicy::is_due(const SharedState& shared, std::uint64_t released_bytes) {
    if (objects_.applies()) return objects_.is_due(shared, released_bytes);
    const std::uint64_t live = shared.live_bytes;
    if (live >= 2 * scanned_bytes_ && !shared.is_analysis_long) return true;
    const bool drops_from_peak = live - released_bytes < shared.peak_bytes - shared.peak_bytes / 50;
    if (!drops_from_peak || live < scanned_bytes_ + scanned_bytes_ / 20) return false;
    return live >= scanned_bytes_ + scanned_bytes_ / 4 || monotonic_time_ns() >= rest_until_ns_;
}

void ScanPolicy::scan(Call call) {
    SharedState& shared = *shared_state();
    if (objects_.is_left_over(shared)) return;
    if (objects_.before_scan(shared)) call = Call::FinalScan;
    const std::uint64_t start_ns = monotonic_time_ns();
    __builtin_unwind_init();  // Puts the registers on the stack, where the monitor will look.
    wait_for_monitor(shared, call);
    const std::uint64_t end_ns = monotonic_time_ns();
    rest_until_ns_ = end_ns + kRestsPerScan * (end_ns - start_ns);
    scanned_bytes_ = std::max(scanned_bytes_, shared.live_bytes);
    objects_.after_scan(shared, rest_until_ns_);
}

}  // namespace mc::native
