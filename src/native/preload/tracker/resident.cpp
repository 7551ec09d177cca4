// The process's part in measuring resident memory, and its phases.
#include <fcntl.h>
#include <sys/resource.h>

#include <cstring>

#include "mpl/signal_safe/resident_size.hpp"
#include "native/preload/tracker/tables.hpp"
#include "native/preload/tracker/tracker.hpp"

namespace mc::native {
namespace {

constexpr std::uint64_t kMillisecond = 1'000'000;
constexpr std::uint64_t kLongestWaitNs = 500 * kMillisecond;  // For a monitor that is stopped, or has died.
constexpr std::uint64_t kLookIntervalNs = 2 * kMillisecond;   // A look takes about 10 microseconds.
constexpr std::uint64_t kEntriesAlwaysLookedAt = 16;

constinit std::atomic<std::uint64_t> next_look_ns = 0;
constinit std::atomic<std::uint32_t> unanswered_since = UINT32_MAX;  // The last answer before a wait ran out.

// For phases that are over before the monitor has looked. 0 if it is too soon after the last time.
std::uint64_t look_at_resident_size(bool is_urgent) {
    const std::uint64_t now_ns = monotonic_time_ns();
    if (!is_urgent && now_ns < next_look_ns) return 0;
    next_look_ns = now_ns + kLookIntervalNs;
    const int saved_errno = errno;
    const auto statm = static_cast<int>(syscall(SYS_openat, AT_FDCWD, "/proc/self/statm", O_RDONLY | O_CLOEXEC));
    const std::uint64_t bytes = mpl::resident_bytes_in(statm);
    if (statm >= 0) syscall(SYS_close, statm);
    errno = saved_errno;
    return bytes;
}

std::uint64_t high_water_bytes() {
    rusage usage{};
    syscall(SYS_getrusage, RUSAGE_THREAD, &usage);  // The mark is the process's; this form adds up no other threads.
    return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

void await_measurement(ResidentRequests& requests) {
    const std::uint64_t deadline_ns = monotonic_time_ns() + kLongestWaitNs;
    const std::uint32_t number = ++requests.asked;
    futex_wake(requests.asked);
    if (requests.answered == unanswered_since) return;
    for (std::uint32_t answered = 0; static_cast<std::int32_t>((answered = requests.answered) - number) < 0;) {
        const std::uint64_t now_ns = monotonic_time_ns();
        if (now_ns >= deadline_ns) return void(unanswered_since = answered);
        const timespec rest{0, static_cast<long>(deadline_ns - now_ns)};
        futex_wait(requests.answered, answered, &rest);
    }
}

Phase& current_of(Phases& phases) { return phases.all[phases.current % phases.all.size()]; }

std::uint32_t phase_named(Phases& phases, const char* name) {
    constexpr std::size_t kMostLetters = std::tuple_size_v<decltype(Phase::name)> - 1;
    const std::uint32_t last = std::min<std::uint32_t>(phases.last_named, phases.all.size() - 2);
    for (std::uint32_t phase = 1; phase <= last; ++phase)
        if (std::strncmp(phases.all[phase].name.data(), name, kMostLetters) == 0) return phase;
    if (last + 2 < phases.all.size()) std::strncpy(phases.all[last + 1].name.data(), name, kMostLetters);
    return phases.last_named = last + 1;
}

}  // namespace

// There is no margin at the few moments that are likely to be the peak.
void before_giving_back(std::uint64_t bytes, Block leaving) {
    if (bytes < kNotableReleaseBytes || !is_tracking()) return;
    SharedState& shared = *shared_state();
    if (shared.phases.current != 0) current_of(shared.phases).note_resident(look_at_resident_size(/*is_urgent=*/false));
    const std::uint64_t measured_bytes = shared.resident.measured_bytes;
    if (measured_bytes == 0) return;
    const std::uint64_t mark_bytes = high_water_bytes();
    if (mark_bytes <= measured_bytes + (bytes == UINT64_MAX ? 0 : shared.resident.margin_bytes.load())) return;
    shared.resident.measured_bytes = mark_bytes;
    shared.resident.leaving = leaving;
    await_measurement(shared.resident);
}

void start_phase(const char* name) {
    constexpr std::uint64_t kMostStartsShown = 100;  // So that a loop leaves room for the phases after it.
    if (name == nullptr) return;
    track([&] {
        while_locked([&] {
            Phases& phases = shared_state()->phases;
            const std::uint32_t number = phase_named(phases, name);
            if (number == phases.current) return;
            Phase& phase = phases.all[number];
            const std::uint64_t resident_bytes = look_at_resident_size(++phase.entries <= kEntriesAlwaysLookedAt);
            current_of(phases).note_resident(resident_bytes);
            phase.note_resident(resident_bytes);
            const std::uint64_t work_ns = shared_state()->cpu.work_ns;
            current_of(phases).work_ns += work_ns - std::exchange(phases.work_before_ns, work_ns);
            phases.current = number;
            tracker.stacks.enter(phase);
            const std::uint32_t count = phases.start_count;
            const bool is_shown =
                phase.entries == 1 || (phase.entries <= kMostStartsShown && count < phases.starts.size() / 2);
            if (!is_shown || count >= phases.starts.size()) return;
            phases.starts[count] = {number, monotonic_time_ns()};
            ++phases.start_count;
        });
    });
}

}  // namespace mc::native
