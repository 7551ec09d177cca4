#include "native/monitor/recorded_process.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <functional>
#include <set>
#include <system_error>

#include "census/backtrace/naming.hpp"
#include "census/store/measurements.hpp"
#include "census/symbols/named_profile.hpp"
#include "mpl/clock.hpp"
#include "mpl/launcher.hpp"
#include "mpl/proc_files.hpp"
#include "native/monitor/block_graph.hpp"
#include "native/monitor/heap_scan.hpp"
#include "native/monitor/phases.hpp"
#include "native/monitor/program_threads.hpp"

namespace mc::native {
namespace {

constexpr std::chrono::milliseconds kTimeForLastStacks(500);

bool is_wrapper(pid_t process) { return census::is_wrapper_name(census::file_name(mpl::executable_of(process))); }

ProcessRole role_of(pid_t process) {
    for (pid_t above = mpl::task_status(process).parent; above != ::getpid(); above = mpl::task_status(above).parent)
        if (!is_wrapper(above)) return ProcessRole::Descendant;
    return is_wrapper(process) ? ProcessRole::Wrapper : ProcessRole::Candidate;
}

Settings settings_of(pid_t process, Settings settings) {
    settings.process = process;
    return settings;
}

bool is_any_replaced(const auto& items, auto&& frame_of) {
    std::set<census::ModuleFile> modules;
    for (const auto& item : items)
        if (const census::Frame& frame = frame_of(item); !frame.module_id.empty()) modules.insert(module_of(frame));
    return std::ranges::any_of(modules, [](const census::ModuleFile& module) {
        return census::module_kind(module.path) == census::ModuleKind::Program && !is_at_its_path(module);
    });
}

}  // namespace

RecordedProcess::Image::Image(pid_t process, const Settings& settings, census::Symboliser& symbols)
    : shared(settings_of(process, settings)), modules(process, shared, symbols) {}

RecordedProcess::RecordedProcess(pid_t id, const Settings& settings, census::Symboliser& symbols,
                                 std::uint64_t start_ns)
    : id_(id),
      role_(role_of(id)),
      start_ns_(start_ns),
      symbols_(symbols),
      image_(std::make_unique<Image>(id, settings, symbols)),
      stacks_(shared(), modules(), symbols),
      heap_(shared(), stacks_, start_ns),
      resident_(stacks_, symbols, start_ns),
      mpi_(shared(), modules(), stacks_, symbols),
      cpu_(shared(), modules(), stacks_, symbols) {}

void RecordedProcess::take_memory(mpl::Descriptor memory) {
    image_->memory = std::move(memory);
    start_meter();
}

void RecordedProcess::become_rank() {
    role_ = ProcessRole::Rank;
    start_meter();
}

// A job may have a limit on its threads. The profile then lacks the metric.
void RecordedProcess::start_meter() {
    try {
        if (role_ >= ProcessRole::Candidate && !image_->meter)
            image_->meter.emplace(id_, shared(), image_->memory.number());
    } catch (const std::system_error&) {
        image_->meter.reset();
    }
}

// Without the tracker, no page would have an owner.
void RecordedProcess::take_resident_censuses() {
    if (!image_->meter) return;
    for (const ResidentCensus& census : image_->meter->take())
        if (shared()->stop_reason == StopReason::None) resident_.add(census, shared(), modules());
    resident_bytes_ = std::max(resident_bytes_, image_->meter->highest_bytes());
}

void RecordedProcess::start_again(const Settings& settings) {
    auto image = std::make_unique<Image>(id_, settings, symbols_);
    take_resident_censuses();
    heap_.continue_with(image->shared);
    mpi_.continue_with(image->shared, image->modules);
    cpu_.continue_with(image->shared, image->modules);
    stacks_.continue_with(image->shared, image->modules);
    image_ = std::move(image);
    ending_ = {};
}

bool RecordedProcess::is_alive() const { return mpl::task_status(id_).is_alive(); }

bool RecordedProcess::outranks(const RecordedProcess& other) const {
    const auto standing = [](const RecordedProcess& process) {
        const bool has_ghc_heap = process.image_->shared->ghc.heap.size() > 0;  // Which counts only as resident.
        return std::pair(process.role_,
                         std::max(process.heap_.peak_bytes(), has_ghc_heap ? process.resident_bytes_ : 0));
    };
    return standing(*this) > standing(other);
}

void RecordedProcess::note_usage() {
    if (image_->meter) image_->meter->catch_up();
    take_resident_censuses();
    resident_bytes_ = std::max(resident_bytes_, mpl::peak_resident_bytes_of(id_));
    clockid_t clock = 0;
    if (timespec used{}; ::clock_getcpuclockid(id_, &clock) == 0 && ::clock_gettime(clock, &used) == 0)
        cpu_nanoseconds_ = used.tv_sec * std::uint64_t{1'000'000'000} + used.tv_nsec;
}

void RecordedProcess::take_census() {
    heap_.take_census();
    take_resident_censuses();
    mpi_.take_census();
}

void RecordedProcess::note_mpi_started() { mpi_span_.start(); }

void RecordedProcess::note_end() {
    mpi_span_.stop();
    if (shared()->stop_reason == StopReason::None) heap_.note_end();
    mpi_.note_end();
}

census::RawProfile RecordedProcess::profile(census::RankTotals totals) {
    note_usage();
    totals.cpu_nanoseconds = cpu_nanoseconds_;
    totals.max_resident_bytes = resident_bytes_;
    totals.counters.set_pauses(census::counter::kRetainerPasses, scans_);
    mpi_span_.add_to(totals.counters);
    RankReadings readings{{.totals = std::move(totals), .catalogue = {}}};
    mpi_.add_to(readings);
    cpu_.add_to(readings);
    blocked_.add_to(readings);
    resident_.add_to(readings);
    if (image_->meter)
        readings.profile.totals.counters.set(census::counter::kLastResidentBytes, image_->meter->latest_bytes());
    add_refusals(readings, shared()->refusals, stacks_, start_ns_);
    heap_.add_to(readings);
    add_phases(readings, *shared(), start_ns_);
    census::RawProfile profile = std::move(readings).with_catalogue(stacks_.catalogue());
    if (!is_any_replaced(profile.catalogue.frames, std::identity())) return profile;
    census::FrameNames names;
    add_unnamed_frames(names, profile);
    find_names(names, symbols_);
    return named_profile(std::move(profile), names);
}

census::Backtrace RecordedProcess::named_if_replaced(census::Backtrace stack) {
    if (!is_any_replaced(stack, std::mem_fn(&census::Call::frame))) return stack;
    return census::BacktraceNamer(&symbols_).named(stack);
}

std::optional<Refusal> RecordedProcess::last_refusal() {
    std::optional<Refusal> refusal = latest_refusal(shared()->refusals, stacks_);
    if (refusal) refusal->stack = named_if_replaced(std::move(refusal->stack));
    return refusal;
}

// Note [Short pauses for scans]
// The process waits only while its words are copied. Millions of blocks then take seconds to analyse, and meanwhile it
// puts off any scan that can wait. If it asks all the same and holds more than before, the new scan would replace this
// one, which is therefore given up.
void RecordedProcess::scan(int memory, bool is_final, const std::function<void()>& release) {
    constexpr std::size_t kMostQuickBlocks = 1'000'000;
    const std::uint64_t start_ns = mpl::wall_time_ns();
    HeapSnapshot snapshot = take_snapshot(id_, memory, shared(), modules(), stacks_, earlier_objects_);
    scans_.add(mpl::wall_time_ns() - start_ns);

    SharedState& state = *shared();
    state.is_analysis_long = !is_final && snapshot.block_count() > kMostQuickBlocks;
    Progress progress([&state, asked = state.scans_asked.load(), live_bytes = state.live_bytes] {
        if (state.is_analysis_long && state.scans_asked != asked && state.live_bytes >= live_bytes) throw Superseded();
    });
    release();
    try {
        ScannedHeap heap = scan_heap(std::move(snapshot), shared(), modules(), symbols_, progress);
        heap_.add_scan(find_holders(std::move(heap), stacks_, symbols_, progress), is_final);
    } catch (const Superseded&) {
        return;
    } catch (...) {
        state.is_analysis_long = false;
        throw;
    }
    state.is_analysis_long = false;
}

void RecordedProcess::take_crash_record() {
    note_usage();
    ending_ = read_crash_record(*shared(), modules(), symbols_, ending_);
    if (ending_.is_certain || (ending_.is_exit() && ending_.is_failure))
        ending_.other_threads = ask_for_stacks(ending_.thread, std::chrono::steady_clock::now() + kTimeForLastStacks);
}

std::vector<census::Backtrace> RecordedProcess::ask_for_stacks(pid_t except, supervisor::Deadline deadline) {
    std::vector<census::Backtrace> stacks;
    for_each_stack(id_, shared(), except, deadline,
                   [&](const Trace& trace) { stacks.push_back(named_if_replaced(backtrace_in(trace, modules()))); });
    return stacks;
}

std::vector<census::Backtrace> RecordedProcess::stacks(supervisor::Deadline deadline) {
    if (!ending_.is_certain && is_alive()) return ask_for_stacks(0, deadline);
    std::vector<census::Backtrace> stacks = ending_.other_threads;
    const bool was_terminated =
        ending_.kind == CrashRecord::Kind::Signal && (ending_.number == SIGTERM || ending_.number == SIGINT);
    if (was_terminated) stacks.push_back(named_if_replaced(ending_.stack));
    return stacks;
}

std::optional<std::string> RecordedProcess::take_warning() {
    // Ranks share their program, so one speaks for all.
    if (shared()->is_allocator_hidden.exchange(false) && mpl::launch_position().rank == 0)
        return "the program defines malloc itself, so only the mappings that it makes are recorded";
    if (const std::string version = text_in(std::exchange(shared()->python.unknown_version, {}));
        !version.empty() && mpl::launch_position().rank == 0)
        return "this Python (" + version +
               ") is not one of CPython 3.9 to 3.14 with a GIL, so its stacks have native frames only";
    if (shared()->stop_reason == StopReason::None || std::exchange(has_warned_, true)) return std::nullopt;
    if (shared()->stop_reason == StopReason::Sanitizer) {
        if (mpl::launch_position().rank != 0) return std::nullopt;
        return "a sanitizer serves this program's malloc, so there are backtraces but no census";
    }
    return "rank " + std::to_string(mpl::launch_position().rank) + " stopped recording and runs on, because " +
           (shared()->stop_reason == StopReason::Fault ? "of a fault in the recorder"
                                                       : "there was no memory for the records");
}

}  // namespace mc::native
