#include "native/monitor/resident_meter.hpp"

#include <fcntl.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "mpl/clock.hpp"
#include "mpl/signal_safe/resident_size.hpp"
#include "native/protocol/futex.hpp"

namespace mc::native {
namespace {

constexpr std::uint64_t kShortestLookNs = 5'000'000;
constexpr std::uint64_t kLongestLookNs = 50'000'000;
constexpr std::uint64_t kLongestPauseNs = 6'000'000;
constexpr std::uint64_t kLeastMarginBytes = 1 << 18;
constexpr std::uint64_t kQuickTableBytes = 2 << 20;  // Read in a small part of a pause.
constexpr std::uint64_t kRestsPerCensus = 500;
constexpr std::size_t kMostWaitingCensuses = 256;

// For each mapping: at first, and if that has not come to the kernel's figure.
constexpr std::uint64_t kQuickProbes = 64;
constexpr std::uint64_t kThoroughProbes = 1 << 15;

mpl::Descriptor open_proc_file(pid_t process, const char* name) {
    return mpl::Descriptor(::open(("/proc/" + std::to_string(process) + "/" + name).c_str(), O_RDONLY | O_CLOEXEC));
}

std::uint64_t distance_between(std::uint64_t a, std::uint64_t b) { return std::max(a, b) - std::min(a, b); }

bool has_memory_limit(pid_t process) {
    static const bool refuses_overcommit = std::ifstream("/proc/sys/vm/overcommit_memory").get() == '2';
    return refuses_overcommit || std::ranges::any_of(std::array{RLIMIT_AS, RLIMIT_DATA}, [&](auto resource) {
               rlimit limit{};
               return ::prlimit(process, resource, nullptr, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
           });
}

}  // namespace

ResidentMeter::ResidentMeter(pid_t process, SharedMemory& shared, int memory)
    : process_(process),
      shared_(shared),
      memory_(memory),
      statm_(open_proc_file(process, "statm")),
      page_map_(open_proc_file(process, "pagemap")),
      start_ns_(mpl::wall_time_ns()) {
    if (page_map_.number() < 0 || memory < 0) return;
    const std::uint64_t kernel_bytes = look();
    thread_ = std::thread([this] { run(); });
    shared_->resident.margin_bytes = kLeastMarginBytes;
    shared_->resident.measured_bytes = kernel_bytes;
}

ResidentMeter::~ResidentMeter() {
    is_stopping_ = true;
    ++shared_->resident.asked;
    futex_wake(shared_->resident.asked);
    if (thread_.joinable()) thread_.join();
}

std::vector<ResidentCensus> ResidentMeter::take() {
    const std::lock_guard lock(taking_);
    return std::exchange(censuses_, {});
}

std::uint64_t ResidentMeter::look() {
    Phases& phases = shared_->phases;
    const std::uint32_t phase = phases.current;
    const std::uint64_t bytes = mpl::resident_bytes_in(statm_.number());
    if (bytes == 0) return 0;
    latest_bytes_ = bytes;
    highest_bytes_ = std::max<std::uint64_t>(highest_bytes_, bytes);
    if (phase == phases.current) phases.all[phase % phases.all.size()].note_resident(bytes);
    shared_->is_memory_limited = has_memory_limit(process_);
    return bytes;
}

// Censuses take a five-hundredth of the time; less while the size is steady, and more when it jumps. A peak that is an
// eighth above the last does not wait for that, since the process may be about to be killed for it; such peaks are few.
bool ResidentMeter::is_due(std::uint64_t kernel_bytes, std::uint64_t now_ns) const {
    constexpr std::uint64_t kLeastUrgentBytes = 8 << 20;
    const std::uint64_t tried_bytes = std::max(peak_bytes_, failed_bytes_);
    if (kernel_bytes > tried_bytes + std::max(tried_bytes / 8, kLeastUrgentBytes)) return true;
    const bool has_jumped = distance_between(kernel_bytes, last_bytes_) > last_bytes_ / 4;
    if (now_ns - last_ns_ < (rest_until_ns_ - last_ns_) / (has_jumped ? 3 : 1)) return false;
    if (distance_between(kernel_bytes, last_bytes_) > last_bytes_ / 200) return true;
    const bool has_rested_long =
        now_ns - last_ns_ > std::max((now_ns - start_ns_) / 10, 2 * (rest_until_ns_ - last_ns_));
    return shared_->changes != last_changes_ && has_rested_long;
}

void ResidentMeter::run() {
    ResidentRequests& requests = shared_->resident;
    std::uint64_t wait_ns = kShortestLookNs;
    for (std::uint32_t request = 0;;) {
        const timespec wait{0, static_cast<long>(wait_ns)};
        futex_wait(requests.asked, request, &wait);
        if (is_stopping_) return;
        const std::uint32_t earlier = std::exchange(request, requests.asked);
        const std::lock_guard lock(measuring_);
        const std::uint64_t before = latest_bytes_;
        const std::uint64_t bytes = look();
        const bool is_moving = distance_between(bytes, before) > before / 50;
        wait_ns = std::clamp(is_moving ? wait_ns / 2 : wait_ns * 2, kShortestLookNs, kLongestLookNs);
        const bool is_asked = request != earlier;
        if (bytes > 0 && (is_asked ? bytes > peak_bytes_ : is_due(bytes, mpl::wall_time_ns())))
            measure(bytes, is_asked ? std::optional(request) : std::nullopt);
        if (is_asked) answer(request);
    }
}

void ResidentMeter::catch_up() {
    const std::lock_guard lock(measuring_);
    const std::uint64_t bytes = thread_.joinable() ? look() : 0;
    if (bytes > peak_bytes_ + peak_bytes_ / 100) measure(bytes, std::nullopt);
    pause_start_ns_.reset();
}

// A census that was not asked for has missed the latest growth when a request comes, so it gives way.
void ResidentMeter::limit_pause() {
    constexpr unsigned kStepsPerLook = 8;
    const std::uint32_t request = shared_->resident.asked;
    if (request == shared_->resident.answered || steps_++ % kStepsPerLook != 0) return;
    if (may_be_superseded_) throw Superseded();
    const std::uint64_t cpu_ns = mpl::thread_cpu_time_ns();
    if (!pause_start_ns_) pause_start_ns_ = cpu_ns;
    if (cpu_ns - *pause_start_ns_ > kLongestPauseNs) answer(request);
}

void ResidentMeter::answer(std::uint32_t request) {
    std::atomic<std::uint32_t>& answered = shared_->resident.answered;
    if (static_cast<std::int32_t>(request - answered) <= 0) return;
    pause_start_ns_.reset();
    answered = request;
    futex_wake(answered);
}

KnownMemory ResidentMeter::known_memory() const {
    const std::unique_lock lock = shared_.lock_against_growth();
    KnownMemory known;
    for (std::uint32_t index = 0; index < shared_.module_count(); ++index)
        if (const Module& module = shared_.module(index); module.is_loaded)
            known.modules.push_back({index, module.data});
    for (const Thread* const thread : shared_.threads()) {
        known.ours.push_back(thread->own_memory);
        known.ours.push_back(thread->mpi.own_state);
        known.stack_tops.push_back(thread->stack_top);
    }
    const TableExtents tables = shared_->tables;
    known.ours.insert(known.ours.end(), {tables.blocks, tables.mappings, tables.committed, tables.shared_mappings,
                                         tables.pool_blocks, tables.stack_index});
    known.ours.insert(known.ours.end(), tables.pool_indexes.begin(), tables.pool_indexes.end());
    for (const Extent extent : shared_->mpi.handle_table) known.ours.push_back(extent);
    known.our_segments = shared_.segments();
    known.ghc_heap = shared_->ghc.heap;
    known.has_mpi = shared_->mpi_module != Place::kNoModule;
    known.has_other_allocator = shared_->has_other_allocator;
    return known;
}

// The process changes the table meanwhile, so an entry may be missed. Throws if the table moves.
void ResidentMeter::read_table(Extent TableExtents::*table, auto&& add) {
    constexpr std::size_t kPieceEntries = 4096;
    const Extent extent = shared_->tables.*table;
    std::vector<Block> piece(kPieceEntries);
    for (std::uintptr_t at = extent.start; at < extent.end; at += kPieceEntries * sizeof(Block)) {
        const ssize_t bytes = ::pread(memory_, piece.data(), std::min(extent.end - at, kPieceEntries * sizeof(Block)),
                                      static_cast<off_t>(at));
        if (bytes <= 0 || (shared_->tables.*table).start != extent.start) throw std::runtime_error("a table has moved");
        for (const Block& block : std::span(piece).first(bytes / sizeof(Block)))
            if (block.address != 0) add(block);
        limit_pause();
    }
}

ResidentPages ResidentMeter::read_pages(std::span<const KernelMapping> mappings, std::uint64_t kernel_bytes) {
    ResidentPages quick = ResidentPages::read(page_map_.number(), mappings, kernel_bytes, kQuickProbes, progress_);
    const std::uint64_t later_bytes = mpl::resident_bytes_in(statm_.number());
    const auto error_of = [&](const ResidentPages& pages) {
        const auto [least, most] = std::minmax(kernel_bytes, later_bytes);
        return distance_between(pages.total_bytes(), std::clamp(pages.total_bytes(), least, most));
    };
    constexpr std::uint64_t kCountersErrorBytes = 1 << 20;  // The kernel counts in batches.
    if (error_of(quick) <= kernel_bytes / 200 + kCountersErrorBytes) return quick;
    ResidentPages thorough =
        ResidentPages::read(page_map_.number(), mappings, kernel_bytes, kThoroughProbes, progress_);
    return error_of(thorough) < error_of(quick) ? thorough : quick;
}

void ResidentMeter::measure(std::uint64_t kernel_bytes, std::optional<std::uint32_t> request) {
    const std::uint64_t start_cpu_ns = mpl::thread_cpu_time_ns();
    last_ns_ = mpl::wall_time_ns();
    last_changes_ = shared_->changes;
    last_bytes_ = kernel_bytes;
    may_be_superseded_ = !request;
    try {
        Block leaving = request ? shared_->resident.leaving : Block{};
        // A process that has asked is about to free its blocks, and may be let go halfway.
        const bool takes_blocks_first = request && shared_->tables.blocks.size() <= kQuickTableBytes;
        std::vector<Block> blocks;
        if (takes_blocks_first) read_table(&TableExtents::blocks, [&](Block block) { blocks.push_back(block); });
        const std::vector<KernelMapping> mappings = kernel_mappings(process_, progress_);
        const ResidentPages pages = read_pages(mappings, kernel_bytes);
        const KnownMemory known = known_memory();
        ResidentAttribution attribution(mappings, pages, known);
        read_table(&TableExtents::shared_mappings, [&](Block mapping) { attribution.add_shared_mapping(mapping); });
        for (const auto table : {&TableExtents::committed, &TableExtents::mappings})
            read_table(table, [&](Block mapping) { attribution.add_mapping(mapping); });
        const auto add_block = [&](Block block) {
            if (block.address == leaving.address) leaving = {};
            attribution.add_block(block);
        };
        std::ranges::for_each(blocks, add_block);
        if (!takes_blocks_first) read_table(&TableExtents::blocks, add_block);
        if (leaving.address != 0) attribution.add_block(leaving);
        read_table(&TableExtents::pool_blocks, [&](Block block) { attribution.add_pool_block(block); });
        if (request) answer(*request);
        keep(std::move(attribution).finish());
    } catch (const Superseded&) {
        const std::uint32_t latest = shared_->resident.asked;
        return measure(look(), latest);
    } catch (const std::exception&) {  // The next look tries again.
        last_bytes_ = 0;
        failed_bytes_ = kernel_bytes;
    }
    rest_until_ns_ = last_ns_ + kRestsPerCensus * (mpl::thread_cpu_time_ns() - start_cpu_ns);
}

void ResidentMeter::keep(ResidentCensus census) {
    if (census.total_bytes == 0) return;
    census.time_ns = last_ns_;
    peak_bytes_ = std::max(peak_bytes_, last_bytes_);
    // It is mainly a share of what calls have made, since code can be nearly all of a small process.
    shared_->resident.margin_bytes = std::max(
        {census.bytes_of_stacks() / 50, peak_bytes_ / 200, kLeastMarginBytes, shared_->resident.margin_bytes.load()});
    std::atomic<std::uint64_t>& measured = shared_->resident.measured_bytes;
    measured = std::max<std::uint64_t>(measured, peak_bytes_);
    const std::lock_guard lock(taking_);
    if (censuses_.size() == kMostWaitingCensuses)
        censuses_.erase(std::ranges::min_element(censuses_, {}, &ResidentCensus::total_bytes));
    censuses_.push_back(std::move(census));
}

}  // namespace mc::native
