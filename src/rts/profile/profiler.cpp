#include "rts/profile/profiler.hpp"

#include <array>
#include <new>
#include <numeric>
#include <utility>

#include "census/heap/deep_pass.hpp"
#include "census/heap/retainers.hpp"
#include "mpl/clock.hpp"
#include "mpl/process.hpp"
#include "mpl/standard_error.hpp"
#include "rts/collection/collect.hpp"
#include "rts/machine/peers.hpp"
#include "rts/profile/haskell_graph.hpp"
#include "rts/profile/readings.hpp"
#include "rts/profile/rooted_heap.hpp"
#include "rts/profile/shape_names.hpp"
#include "rts/profile/sorted_census.hpp"

namespace mc::rts {
namespace {

struct RuntimeFrame {
    const char* module;
    const char* label;
};

constexpr std::array<RuntimeFrame, kIdleStack> kRuntimeFrames{
    {{"SYSTEM", "SYSTEM"}, {"GC", "GC"}, {"PROFILING", "OVERHEAD_of"}, {"IDLE", "IDLE"}}};

census::Pauses pauses_of(const CollectionStatistics& collections) {
    return {collections.count, collections.wall_ns, collections.longest_pause_ns};
}

// The collector has counted what is in its blocks, but with the stamps that biography adds.
census::Tally tally_of(const Machine& machine) {
    HaskellGraph graph(machine);
    if (machine.options.track_biography) return census::tally(graph);
    const Heap::Counts& counts = machine.heap.counts();
    census::Tally tally{std::reduce(counts.bytes_by_shape.begin(), counts.bytes_by_shape.end()), counts.bytes_by_stack,
                        counts.bytes_by_shape};
    tally.bytes_by_stack.resize(graph.stack_count());
    for (Closure* object : machine.heap.anchored()) {
        const std::uint64_t bytes = counted_bytes(machine, *object);
        tally.bytes_by_stack[HaskellGraph::label(object)] += bytes;
        tally.bytes_by_shape[HaskellGraph::shape(object)] += bytes;
        tally.total_bytes += bytes;
    }
    return tally;
}

// A rank that has passed no message has none of them.
void add_message_metrics(std::vector<census::MetricValues>& metrics, std::span<const MessageCosts> costs) {
    if (costs.empty()) return;
    for (const auto& [name, cost] :
         {std::pair(census::kMpiTime, &MessageCosts::wait_ns), std::pair(census::kMpiCalls, &MessageCosts::calls),
          std::pair(census::kSent, &MessageCosts::sent_bytes)}) {
        std::vector<std::uint64_t> by_stack(metrics.front().by_stack.size());
        for (census::StackId stack = 0; stack < costs.size(); ++stack) by_stack[stack] = costs[stack].*cost;
        metrics.push_back({census::metric_named(name), std::move(by_stack)});
    }
}

}  // namespace

Profiler::Profiler(Machine& machine)
    : machine_(machine),
      policy_(machine.options),
      stack_rule_(machine),
      resident_peak_(machine),
      lines_(machine.program.image().cost_centres, kFirstCostCentreFrame),
      epoch_ns_(mpl::wall_time_ns()),
      epoch_cpu_ns_(mpl::process_cpu_time_ns()),
      takes_censuses_(machine.options.take_censuses) {
    for (const auto& [module, label] : kRuntimeFrames)
        recorder_.add_stack(
            {census::kRootStack, recorder_.add_frame({census::FrameKind::Runtime, module, label, "<built-in>"})});
    for (const bytecode::CostCentre& centre : machine.program.image().cost_centres)
        recorder_.add_frame(frame_of(centre));
    if (SortedCensus::is_needed(machine.options)) sorted_census_ = std::make_unique<SortedCensus>(machine, lines_);
}

Profiler::~Profiler() = default;

void Profiler::note_use(Closure& object, std::size_t size_words) {
    if (sorted_census_) sorted_census_->note_use(object, size_words);
}

std::uint64_t Profiler::now_ns() const { return mpl::wall_time_ns() - epoch_ns_; }

CensusPolicy::HeapState Profiler::heap_state(std::uint64_t stack_bytes) const {
    const Heap& heap = machine_.heap;
    return {now_ns(),
            heap.allocated_bytes(),
            heap.survivor_bytes() + stack_bytes,
            heap.traced_bytes(),
            heap.recent_large().allocated_bytes,
            heap.recent_large().largest_bytes};
}

bool Profiler::wants_major_instead() {
    return takes_censuses_ && policy_.wants_major(heap_state(stack_rule_.countable_bytes()));
}

bool Profiler::wants_major_too() {
    return takes_censuses_ && policy_.may_have_new_peak(heap_state(stack_rule_.countable_bytes()));
}

void Profiler::after_collection(Machine& /*machine*/, Collection collection) {
    if (!takes_censuses_) return;
    unless_out_of_memory([&] {
        if (collection == Collection::Major) after_major_collection();
        if (policy_.are_later_passes_due(machine_.heap.allocated_bytes())) run_later_passes();
    });
}

void Profiler::catch_up(std::uint64_t least_wait_ns) {
    if (unexplained_.is_caught_up || now_ns() - unexplained_.time_ns < least_wait_ns) return;
    unexplained_.is_caught_up = true;
    const Activity interrupted = machine_.statistics.activity.exchange(Activity::Observing);
    unless_out_of_memory([&] { run_passes_on(unexplained_); });
    machine_.statistics.activity = interrupted;
}

void Profiler::unless_out_of_memory(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::bad_alloc&) {
        takes_censuses_ = false;
        unexplained_ = {};
        mpl::write_standard_error("mpicensus: warning: there is no memory for a census, so this rank takes no more\n");
    }
}

void Profiler::after_major_collection() {
    machine_.counts_stacks = stack_rule_.decide();
    CensusPolicy::HeapState heap = heap_state(machine_.counts_stacks ? machine_.heap.stack_bytes() : 0);
    heap.is_forcing_chain = !machine_.counts_stacks && stack_rule_.is_forcing_known_thunks();
    std::optional<CensusPolicy::Plan> plan =
        policy_.plan_census(heap, !sorted_census_ && HeapCopy::is_worthwhile(machine_));
    if (!plan) return;
    if (is_job_census_ && census::is_near_peak(heap.bytes, recorder_.peak_bytes())) plan = {{true, true}, {}};
    take_census(*plan, heap.bytes);
    policy_.note_end_of_census(now_ns());
    if (after_census) after_census();
}

void Profiler::take_census(const CensusPolicy::Plan& plan, std::uint64_t live_bytes) {
    if (plan.now.dominators || plan.later.dominators) unexplained_ = {};

    const std::uint64_t start_ns = now_ns();
    census::Tally tally = tally_of(machine_);
    if (machine_.counts_stacks) FrameTally(machine_).charge(tally);
    stack_rule_.note_census(tally);
    latest_census_bytes_ = tally.total_bytes;
    history_.note_census(machine_, tally.total_bytes);
    if (plan.later.any())
        unexplained_ = {std::make_unique<HeapCopy>(machine_), start_ns, tally.total_bytes, plan.later};
    resident_peak_.note_census(tally, unexplained_.heap ? unexplained_.heap->block_bytes() : 0);

    const std::uint64_t pass_start_ns = now_ns();
    const std::vector<census::Holding> holdings = run_passes(plan.now);
    const std::uint64_t pass_ns = now_ns() - pass_start_ns;

    copy_new_stacks();
    if (sorted_census_) {
        sorted_census_->take(recorder_, start_ns, plan.now.retainer_sets, plan.now.dominators);
    } else {
        recorder_.add_census(start_ns, readings_of(machine_, lines_, tally, holdings));
        if (plan.now.dominators && live_bytes <= recorder_.retainer_peak_bytes() && !machine_.options.sample_retainers)
            recorder_.add_holdings(start_ns, live_bytes, readings_of(machine_, lines_, {}, holdings));
    }
    censuses_.add(now_ns() - start_ns - pass_ns);
}

std::vector<census::Holding> Profiler::run_passes(Passes passes) {
    if (!passes.any()) return {};
    const std::uint64_t start_ns = now_ns();
    resident_peak_.note_running();
    std::vector<census::Holding> holdings;
    if (passes.retainer_sets && !sorted_census_) {
        HaskellGraph graph(machine_);
        holdings = census::find_holdings(graph, machine_.options.max_retainer_set_size);
        if (machine_.counts_stacks) FrameTally(machine_).charge(holdings);
    }
    if (passes.dominators) {
        RootedHeap rooted(machine_, history_);
        const census::Retention retention = census::find_retention(rooted);
        recorder_.add_retention(retention);
        if (machine_.peers != nullptr) machine_.peers->note_retention(retention);
    }
    resident_peak_.note_passes();
    retainer_passes_.add(now_ns() - start_ns);
    return holdings;
}

void Profiler::run_later_passes() { run_passes_on(std::exchange(unexplained_, {})); }

void Profiler::run_passes_on(const Unexplained& earlier) {
    if (!earlier.passes.any()) return;
    std::vector<census::Holding> holdings;
    earlier.heap->examine([&] { holdings = run_passes(earlier.passes); });
    if (earlier.passes.retainer_sets)
        recorder_.add_holdings(earlier.time_ns, earlier.live_bytes, readings_of(machine_, lines_, {}, holdings));
}

void Profiler::copy_new_stacks() {
    const CostCentreStacks& stacks = machine_.stacks;
    for (const StackNode& node : stacks.nodes().subspan(std::exchange(copied_nodes_, stacks.nodes().size()))) {
        if (node.line != 0) continue;
        recorder_.add_stack({profile_stack(stacks, static_cast<census::StackId>(node.parent)),
                             kFirstCostCentreFrame + node.cost_centre});
    }
}

// Time comes first.
std::vector<census::MetricValues> Profiler::metrics_by_node() const {
    const CostCentreStacks& stacks = machine_.stacks;
    const auto metric = [&](std::string_view name, auto value_of) {
        census::MetricValues values{census::metric_named(name), {}};
        for (std::uint32_t node = 0; node < stacks.nodes().size(); ++node)
            values.by_stack.push_back(value_of(static_cast<StackId>(node)));
        return values;
    };
    const std::uint64_t tick = machine_.options.tick_nanoseconds;
    std::vector<census::MetricValues> all{
        metric(census::kTime, [&](StackId node) { return stacks[node].ticks * tick; }),
        metric(census::kEntries, [&](StackId node) { return stacks.entries(node); }),
        metric(census::kAllocated, [&](StackId node) { return stacks.allocated_words(node) * kWordBytes; })};
    if (machine_.peers != nullptr) add_message_metrics(all, machine_.peers->message_costs());
    return all;
}

void Profiler::end_run() {
    // A run too short to have been collected would otherwise have no sample, and hp2ps refuses such a file.
    if (takes_censuses_ && censuses_.count == 0) collect(machine_, Collection::Major);
    abandon_run();
}

void Profiler::abandon_run() {
    takes_censuses_ = false;
    unless_out_of_memory([&] { run_later_passes(); });
    resident_peak_.note_running();
    end_ns_ = now_ns();
    end_cpu_ns_ = mpl::process_cpu_time_ns() - epoch_cpu_ns_;
}

void Profiler::mark(const std::string& label) { recorder_.add_mark(now_ns(), label); }

void Profiler::take_job_census(const std::string& label) {
    is_job_census_ = true;
    policy_.note_request();
    if (takes_censuses_) collect(machine_, Collection::Major);
    is_job_census_ = false;
    if (!label.empty()) recorder_.add_mark(now_ns(), label, latest_census_bytes_);
}

census::RankTotals Profiler::completed(census::RankTotals totals) const {
    const Statistics& statistics = machine_.statistics;
    const bool has_ended = end_ns_ != 0;
    totals.end_nanoseconds = has_ended ? end_ns_ : now_ns();
    totals.cpu_nanoseconds = has_ended ? end_cpu_ns_ : mpl::process_cpu_time_ns() - epoch_cpu_ns_;
    totals.max_resident_bytes = mpl::peak_resident_bytes();
    if (machine_.peers != nullptr) totals.sent_to = machine_.peers->sent_to();
    namespace counter = census::counter;
    totals.counters.set(counter::kHighWaterBytes, statistics.max_heap_bytes);
    totals.counters.set(counter::kMaxLiveBytes, statistics.max_live_bytes);
    totals.counters.set(counter::kMaxStackBytes, statistics.max_stack_bytes);
    totals.counters.set(counter::kCopiedBytes, statistics.minor.copied_bytes + statistics.major.copied_bytes);
    totals.counters.set_pauses(counter::kMinorCollections, pauses_of(statistics.minor));
    totals.counters.set_pauses(counter::kMajorCollections, pauses_of(statistics.major));
    totals.counters.set_pauses(counter::kCensuses, censuses_);
    totals.counters.set_pauses(counter::kRetainerPasses, retainer_passes_);
    history_.add_counters(machine_, totals.counters);
    return totals;
}

census::RankProfile Profiler::profile_from(census::Recorder recorder, census::RankTotals totals) const {
    if (sorted_census_) sorted_census_->record_held_back(recorder);
    std::vector<census::MetricValues> metrics = metrics_by_node();
    std::vector<census::Reading> lines;
    const bool has_resident = censuses_.count > 0;
    if (has_resident) metrics.push_back({census::metric_named(census::kResident), resident_peak_.live_bytes()});
    for (census::MetricValues& values : metrics) {
        const std::vector<std::uint64_t> by_node =
            std::exchange(values.by_stack, std::vector<std::uint64_t>(recorder.stack_count()));
        lines_.divide(machine_.stacks, by_node, values.metric.name, lines);
        for (census::StackId node = 0; node < by_node.size(); ++node)
            values.by_stack[profile_stack(machine_.stacks, node)] += by_node[node];
    }
    const std::uint64_t tick = machine_.options.tick_nanoseconds;
    std::vector<std::uint64_t>& time = metrics.front().by_stack;
    time[kCollectorStack] = machine_.statistics.collecting_ticks * tick;
    time[kProfilerStack] = machine_.statistics.observing_ticks * tick;
    time[kIdleStack] = machine_.statistics.idle_ticks * tick;
    if (has_resident) {
        resident_peak_.add_the_rest(metrics.back().by_stack);
        resident_peak_.add_regions(lines);
    }
    return std::move(recorder).finish(completed(std::move(totals)), std::move(metrics), std::move(lines));
}

census::RankProfile Profiler::finish(census::RankTotals totals) {
    copy_new_stacks();
    return profile_from(std::move(recorder_), std::move(totals));
}

census::RankProfile Profiler::profile_so_far(census::RankTotals totals) {
    copy_new_stacks();
    return profile_from(recorder_, std::move(totals));
}

}  // namespace mc::rts
