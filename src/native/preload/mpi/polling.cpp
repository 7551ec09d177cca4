#include "native/preload/mpi/polling.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <span>

#include "native/preload/python/interpreter.hpp"

namespace mc::native {
namespace {

constexpr std::uint64_t kPeriodNs = 50'000'000;
constexpr std::uint64_t kLongGapNs = 10'000;
constexpr std::uint64_t kCpuReadingLastsNs = 200'000;

// What a loop may spend on itself. Fortran's bindings convert each request, and caches go cold during a sleep.
constexpr std::uint64_t kCompiledLoopNs = 150;
constexpr std::uint64_t kInterpretedLoopNs = 1000;
constexpr std::uint64_t kRequestNs = 20;
constexpr std::uint64_t kShortestWakeNs = 25'000;
constexpr std::uint64_t kLongestWakeNs = 250'000;

ClockReading first_reading{};
std::uint64_t loop_ns = kCompiledLoopNs;

std::uint64_t sleep_count() {
    rusage usage{};
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
}

void add_poll(MpiPolling& shown, const MpiPoll& poll) {
    const std::uint32_t count = shown.poll_count.load(std::memory_order_relaxed);
    if (count > shown.polls.size()) return;
    const auto known = std::span(shown.polls).first(count);
    if (std::ranges::find(known, poll) != known.end()) return;
    if (count < shown.polls.size()) shown.polls[count] = poll;
    shown.poll_count.store(count + 1, std::memory_order_release);
}

void add_polls(MpiThreadRecord& record, const Invocation& invocation, const RequestList& requests) {
    const MpiEnvelope& envelope = record.envelope;
    if (!invocation.call.requests)
        add_poll(record.polling, {invocation.id, envelope.context, envelope.source, envelope.receive_tag});
    for (std::uint32_t index = 0; index < requests.count; ++index)
        if (requests[index] != abi.null_request) add_poll(record.polling, {invocation.id, requests[index], 0, 0});
}

}  // namespace

void prepare_for_polling() {
    first_reading = ClockReading::now(records->uses_counter);
    if (python::interpreter.map != nullptr) loop_ns = kInterpretedLoopNs;
}

void PollWatcher::read_cpu_clock(MpiPolling& shown, std::uint64_t now) {
    cpu_ns_ = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
    cpu_read_at_ = now;
    shown.cpu_ns.store(cpu_ns_, std::memory_order_relaxed);
    shown.last_poll.store(now, std::memory_order_relaxed);
}

bool PollWatcher::has_worked(std::uint64_t end, std::uint64_t sleeps) const {
    const std::uint64_t wake_ns =
        std::min(sleeps * kLongestWakeNs, sleeps * kShortestWakeNs + ns_of(end - period_.start) / 100);
    const std::uint64_t work_ns =
        std::max(ns_of(period_.short_gap_ticks), period_.allowed_ns) - period_.allowed_ns + period_.long_gap_cpu_ns;
    return work_ns > wake_ns + (cpu_ns_ - period_.start_cpu_ns) / 50;
}

void PollWatcher::measure(MpiThreadRecord& record, const Invocation& invocation, const RequestList& requests,
                          std::uint64_t end) {
    constexpr std::uint64_t kPollsListed = 256;  // Of each period.
    MpiPolling& shown = record.polling;
    const std::uint64_t yield_ticks = std::exchange(yield_ticks_, 0);
    if (!std::exchange(is_measuring_, true)) {
        tick_ns_ = ClockReading::now(records->uses_counter).tick_ns_since(first_reading);
        read_cpu_clock(shown, end);
        shown.since = first_poll_;
        shown.longest_gap = 0;
        shown.poll_count = 0;
        period_ = {end, cpu_ns_, sleep_count(), 0, 0, 0, 0};
        last_end_ = read_ticks(records->uses_counter);
        return;
    }

    const std::uint64_t whole_gap = entry_ - std::min(entry_, last_end_);
    const std::uint64_t gap = whole_gap - std::min(whole_gap, yield_ticks);
    const bool ends_period = ns_of(end - period_.start) > kPeriodNs;
    const bool reads_clock = ends_period || ns_of(gap) > kLongGapNs || ns_of(end - cpu_read_at_) > kCpuReadingLastsNs;
    const std::uint64_t accounted_ns = cpu_ns_ + ns_of(last_end_ - cpu_read_at_) + ns_of(end - entry_);
    if (period_.polls++ < kPollsListed) add_polls(record, invocation, requests);
    if (reads_clock) read_cpu_clock(shown, end);
    if (ns_of(gap) > kLongGapNs) {
        period_.long_gap_cpu_ns += std::min(cpu_ns_ - std::min(cpu_ns_, accounted_ns), ns_of(gap));
        if (gap > shown.longest_gap) shown.longest_gap = gap;
    } else {
        period_.short_gap_ticks += gap;
        period_.allowed_ns += loop_ns * (yield_ticks > 0 ? 2 : 1) + requests.count * kRequestNs;
    }
    if (ends_period) {
        const std::uint64_t sleeps = sleep_count();
        if (has_worked(end, sleeps - period_.start_sleeps)) return note_progress(shown);
        shown.is_idle = true;
        period_ = {end, cpu_ns_, sleeps, 0, 0, 0, 0};
    }
    last_end_ = read_ticks(records->uses_counter);
}

}  // namespace mc::native
