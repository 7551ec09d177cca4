#include "rts/profile/profiler.hpp"

#include <array>
#include <new>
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

bool Profiler::wants_major(const Machine& machine) {
    if (!takes_censuses_) return false;
    const std::uint64_t now = now_ns();
    const std::uint64_t stack_bytes = machine.options.count_stacks ? machine.heap.stack_bytes() : 0;
    if (policy_.counts_allocation()) policy_.note_allocation(machine.stacks.allocated_bytes());
    if (policy_.wants_census(now, machine.heap.survivor_bytes() + stack_bytes)) forced_at_ns_ = now;
    return forced_at_ns_.has_value();
}

void Profiler::after_collection(Machine& /*machine*/, Collection collection) {
    const std::optional<std::uint64_t> forced_at_ns = std::exchange(forced_at_ns_, std::nullopt);
    if (collection != Collection::Major || !takes_censuses_) return;
    try {
        take_census(forced_at_ns.value_or(now_ns()));
        if (after_census) after_census();
    } catch (const std::bad_alloc&) {
        takes_censuses_ = false;
        mpl::write_standard_error("mpicensus: warning: there is no memory for a census, so this rank takes no more\n");
    }
}

void Profiler::take_census(std::uint64_t start_ns) {
    const std::uint64_t census_start_ns = now_ns();
    policy_.note_allocation(machine_.stacks.allocated_bytes());
    HaskellGraph graph(machine_);
    const census::Tally tally = census::tally(graph);
    latest_census_bytes_ = tally.total_bytes;
    history_.note_census(machine_, tally.total_bytes);

    CensusPolicy::Passes passes = policy_.passes_for(start_ns, tally.total_bytes);
    if (is_job_census_ && census::is_near_peak(tally.total_bytes, recorder_.peak_bytes())) passes = {true, true};
    const std::uint64_t pass_start_ns = now_ns();
    std::vector<census::Holding> holdings;
    if (passes.retainer_sets && !sorted_census_)
        holdings = census::find_holdings(graph, machine_.options.max_retainer_set_size);
    if (passes.dominators) {
        RootedHeap rooted(machine_, history_);
        const census::Retention retention = census::find_retention(rooted);
        recorder_.add_retention(retention);
        if (machine_.peers != nullptr) machine_.peers->note_retention(retention);
    }
    const std::uint64_t retainer_ns = now_ns() - pass_start_ns;
    if (passes.retainer_sets || passes.dominators) retainer_passes_.add(retainer_ns);

    copy_new_stacks();
    if (sorted_census_) {
        sorted_census_->take(recorder_, census_start_ns, passes.retainer_sets, passes.dominators);
    } else {
        recorder_.add_census(census_start_ns, readings_of(machine_, lines_, tally, holdings));
    }
    const std::uint64_t end_ns = now_ns();
    censuses_.add(end_ns - census_start_ns - retainer_ns);
    policy_.note({start_ns, end_ns, tally.total_bytes, passes});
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
    const auto metric = [&](std::string_view name, auto value_of) {
        census::MetricValues values{census::metric_named(name), {}};
        for (const StackNode& node : machine_.stacks.nodes()) values.by_stack.push_back(value_of(node));
        return values;
    };
    const std::uint64_t tick = machine_.options.tick_nanoseconds;
    std::vector<census::MetricValues> all{
        metric(census::kTime, [&](const StackNode& node) { return node.ticks * tick; }),
        metric(census::kEntries, [](const StackNode& node) { return node.entries; }),
        metric(census::kAllocated, [](const StackNode& node) { return node.allocated_words * kWordBytes; })};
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
    end_ns_ = now_ns();
    end_cpu_ns_ = mpl::process_cpu_time_ns() - epoch_cpu_ns_;
}

void Profiler::mark(const std::string& label) { recorder_.add_mark(now_ns(), label); }

void Profiler::take_job_census(const std::string& label) {
    is_job_census_ = true;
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
