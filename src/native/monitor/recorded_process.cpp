#include "native/monitor/recorded_process.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>

#include "mpl/clock.hpp"
#include "mpl/launcher.hpp"
#include "native/monitor/block_graph.hpp"
#include "native/monitor/proc_files.hpp"
#include "native/monitor/program_threads.hpp"

namespace mc::native {
namespace {

constexpr std::chrono::milliseconds kTimeForLastStacks(500);

constexpr std::array<std::string_view, 15> kWrappers{"bash", "busybox", "csh",   "bsd-csh", "dash",
                                                     "env",  "fish",    "flock", "ksh",     "ksh93",
                                                     "sh",   "tcsh",    "time",  "timeout", "zsh"};

bool is_wrapper(pid_t process) { return std::ranges::count(kWrappers, census::file_name(executable_of(process))) > 0; }

ProcessRole role_of(pid_t process) {
    for (pid_t above = task_status(process).parent; above != ::getpid(); above = task_status(above).parent)
        if (!is_wrapper(above)) return ProcessRole::Descendant;
    return is_wrapper(process) ? ProcessRole::Wrapper : ProcessRole::Candidate;
}

}  // namespace

RecordedProcess::RecordedProcess(pid_t id, const Settings& settings, census::Symboliser& symbols,
                                 std::uint64_t start_ns)
    : id_(id), role_(role_of(id)), symbols_(symbols), shared_(settings), history_(shared_, symbols, start_ns) {}

bool RecordedProcess::is_alive() const { return task_status(id_).is_alive(); }

bool RecordedProcess::outranks(const RecordedProcess& other) const {
    return std::pair(role_, shared_->peak_bytes) > std::pair(other.role_, other.shared_->peak_bytes);
}

void RecordedProcess::note_usage() {
    resident_bytes_ = std::max(resident_bytes_, peak_resident_bytes_of(id_));
    clockid_t clock = 0;
    if (timespec used{}; ::clock_getcpuclockid(id_, &clock) == 0 && ::clock_gettime(clock, &used) == 0)
        cpu_nanoseconds_ = used.tv_sec * std::uint64_t{1'000'000'000} + used.tv_nsec;
}

void RecordedProcess::take_census() { history_.take_census(); }

census::RankProfile RecordedProcess::profile(census::RankTotals totals, bool has_ended) {
    note_usage();
    totals.cpu_nanoseconds = cpu_nanoseconds_;
    totals.max_resident_bytes = resident_bytes_;
    totals.retainer_passes = scans_;
    return history_.profile(std::move(totals), has_ended && shared_->stop_reason == StopReason::None);
}

ScannedHeap RecordedProcess::scan(int memory) {
    const std::uint64_t start_ns = mpl::wall_time_ns();
    ScannedHeap heap = scan_heap(id_, memory, shared_, symbols_);
    scans_.add(mpl::wall_time_ns() - start_ns);
    return heap;
}

void RecordedProcess::analyse(ScannedHeap heap, bool is_final) {
    history_.add_scan(find_holders(std::move(heap), history_, symbols_), is_final);
}

void RecordedProcess::take_crash_record() {
    note_usage();
    ending_ = read_crash_record(id_, shared_, symbols_, ending_);
    if (ending_.is_certain || (ending_.kind == CrashRecord::Kind::Exit && ending_.is_failure))
        ending_.other_threads = ask_for_stacks(ending_.thread, std::chrono::steady_clock::now() + kTimeForLastStacks);
}

std::vector<census::Backtrace> RecordedProcess::ask_for_stacks(pid_t except, census::Deadline deadline) {
    const mpl::ModuleMap modules(id_);
    std::vector<census::Backtrace> stacks;
    for_each_stack(id_, shared_, except, deadline,
                   [&](const Trace& trace) { stacks.push_back(backtrace_in(trace, modules)); });
    return stacks;
}

std::vector<census::Backtrace> RecordedProcess::stacks(census::Deadline deadline) {
    if (!ending_.is_certain && is_alive()) return ask_for_stacks(0, deadline);
    std::vector<census::Backtrace> stacks = ending_.other_threads;
    const bool was_terminated =
        ending_.kind == CrashRecord::Kind::Signal && (ending_.number == SIGTERM || ending_.number == SIGINT);
    if (was_terminated) stacks.push_back(ending_.stack);
    return stacks;
}

std::optional<std::string> RecordedProcess::take_warning() {
    // Ranks share their program, so one speaks for all.
    if (shared_->is_allocator_hidden.exchange(false) && mpl::launch_position().rank == 0)
        return "the program defines malloc itself, so only the mappings that it makes are recorded";
    if (shared_->stop_reason == StopReason::None || std::exchange(has_warned_, true)) return std::nullopt;
    return "rank " + std::to_string(mpl::launch_position().rank) + " stopped recording and runs on, because " +
           (shared_->stop_reason == StopReason::Fault ? "of a fault in the recorder"
                                                      : "there was no memory for the records");
}

}  // namespace mc::native
