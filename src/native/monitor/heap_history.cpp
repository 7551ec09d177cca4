#include "native/monitor/heap_history.hpp"

#include <algorithm>
#include <numeric>

#include "mpl/clock.hpp"
#include "native/monitor/trimming.hpp"

namespace mc::native {
namespace {

using census::Breakdown;
using census::StackId;

constexpr std::size_t kChartedStacks = 64;
constexpr census::BandId kOtherStacks = 0;

std::uint64_t sum_of(const std::vector<std::uint64_t>& values) { return std::reduce(values.begin(), values.end()); }

}  // namespace

StackId HeapHistory::child_of(StackId parent, const census::Frame& frame) {
    const auto [frame_id, is_new_frame] = frame_ids_.try_emplace(frame, catalogue_.frames.size());
    if (is_new_frame) catalogue_.frames.push_back(frame);
    const auto [stack_id, is_new_stack] = stack_ids_.try_emplace({parent, frame_id->second}, catalogue_.stacks.size());
    if (is_new_stack) catalogue_.stacks.push_back(stack_id->first);
    return stack_id->second;
}

StackId HeapHistory::stack_named(const std::string& name) {
    return child_of(census::kRootStack, {census::FrameKind::Code, "", name, ""});
}

StackId HeapHistory::stack_of(std::uint32_t node) {
    if (node >= shared_->node_count()) return census::kRootStack;
    if (node >= stacks_of_nodes_.size()) stacks_of_nodes_.resize(node + 1, census::kRootStack);
    StackId& stack = stacks_of_nodes_[node];
    if (stack != census::kRootStack) return stack;

    std::vector<Place> places;
    for (std::uint32_t id = node; id != 0; id = std::min(shared_->node(id).parent, id - 1))
        places.push_back(shared_->node(id).place);
    std::reverse(places.begin(), places.end());
    std::vector<CodeOwner> owners;
    for (const Place place : places) {
        const KnownModule& module = (*modules_)[place.module()];
        owners.push_back(owner_of(module.file, module.kind, place.offset(), symbols_));
    }
    for (const std::size_t at : frames_to_show(owners)) {
        stack = places[at] == Place::omitted() ? stack_named("(outer frames omitted)")
                                               : child_of(stack, modules_->frame_at(places[at]));
        if (owners[at].is_of_mpi()) mpi_stacks_.insert(stack);
    }
    return stack;
}

HeapHistory::ByStack HeapHistory::by_stack(auto&& value_of_node) {
    std::vector<std::uint64_t> values(catalogue_.stacks.size(), 0);
    for (std::uint32_t node = 0, count = shared_->node_count(); node < count; ++node) {
        const std::uint64_t value = value_of_node(shared_->node(node));
        if (value == 0) continue;
        const StackId stack = stack_of(node);
        values.resize(catalogue_.stacks.size(), 0);
        values[stack] += value;
    }
    return values;
}

census::BandId HeapHistory::band_of(StackId stack) {
    const auto [id, is_new] = band_ids_.try_emplace(stack, catalogue_.bands.size());
    if (is_new) catalogue_.bands.push_back({.stacks = {stack}});
    return id->second;
}

void HeapHistory::take_census() {
    if (std::exchange(changes_seen_, (*shared_)->changes) == (*shared_)->changes) return;
    const std::vector<std::uint64_t> bytes = by_stack([](const Node& node) { return node.live_bytes; });
    std::vector<StackId> largest;
    for (StackId stack = 0; stack < bytes.size(); ++stack)
        if (bytes[stack] > 0) largest.push_back(stack);
    if (largest.size() > kChartedStacks) {
        std::ranges::nth_element(largest, largest.begin() + kChartedStacks,
                                 [&](StackId a, StackId b) { return bytes[a] > bytes[b]; });
        largest.resize(kChartedStacks);
    }

    census::Census census{since_start(mpl::wall_time_ns()), sum_of(bytes), {}};
    census.amounts.reserve(largest.size() + 1);
    std::uint64_t other_bytes = census.live_bytes;
    for (const StackId stack : largest) {
        census.amounts.push_back({band_of(stack), bytes[stack]});
        other_bytes -= bytes[stack];
    }
    if (other_bytes > 0) census.amounts.push_back({kOtherStacks, other_bytes});
    timeline_.add(std::move(census));
}

void HeapHistory::add_scan(ScanResults results, bool is_final) {
    std::vector<census::Reading> lost = std::move(is_final ? results.lost : scans_.lost);
    if (results.live_bytes >= scans_.live_bytes) scans_ = std::move(results);
    scans_.lost = std::move(lost);
}

HeapHistory::Measurements HeapHistory::measurements() {
    const std::uint64_t last_peak = (*shared_)->peak_number;
    const auto at_peak = [&](const Node& node) { return node.bytes_at(last_peak); };
    Measurements all{by_stack(at_peak), (*shared_)->peak_time_ns,
                     by_stack([](const Node& node) { return node.allocated_bytes; }),
                     by_stack([](const Node& node) { return node.allocations; })};
    if (sum_of(earlier_.peak) > sum_of(all.peak))
        std::tie(all.peak, all.peak_time_ns) = std::tie(earlier_.peak, earlier_.peak_time_ns);
    for (const auto counts : {&Measurements::allocated, &Measurements::allocations})
        for (StackId stack = 0; stack < (earlier_.*counts).size(); ++stack)
            (all.*counts)[stack] += (earlier_.*counts)[stack];
    return all;
}

void HeapHistory::continue_with(const SharedMemory& shared, ModuleFiles& modules) {
    take_census();
    earlier_ = measurements();
    shared_ = &shared;
    modules_ = &modules;
    stacks_of_nodes_.clear();
    changes_seen_ = 0;
}

void HeapHistory::note_end() {
    if (!unfreed_) unfreed_ = by_stack([](const Node& node) { return node.live_bytes; });
}

std::uint64_t HeapHistory::peak_bytes() const { return std::max((*shared_)->peak_bytes, sum_of(earlier_.peak)); }

census::RawProfile HeapHistory::profile(census::RankTotals totals) {
    take_census();
    const auto [peak, peak_time_ns, allocated, allocations] = measurements();
    const ByStack unfreed = unfreed_.value_or(ByStack());

    totals.end_nanoseconds = since_start(mpl::wall_time_ns());
    totals.peak_bytes = sum_of(peak);
    totals.peak_nanoseconds = std::min(since_start(peak_time_ns), totals.end_nanoseconds);
    totals.counters.set(census::counter::kHighWaterBytes, totals.peak_bytes);
    census::RawProfile profile{.totals = std::move(totals),
                               .catalogue = catalogue_,
                               .timeline = census::Timeline(timeline_).take(),
                               .retention = scans_.retention};
    const auto add_metric = [&](std::string_view name, ByStack values) {
        values.resize(catalogue_.stacks.size());  // Stacks may have been added since it was read.
        profile.set_metric({census::metric_named(name), std::move(values)});
    };
    add_metric(census::kLive, peak);
    add_metric(census::kAllocated, allocated);
    add_metric(census::kAllocations, allocations);

    const auto add = [&](census::Band band, std::uint64_t bytes) {
        if (bytes == 0) return;
        profile.peak.push_back({static_cast<census::BandId>(profile.catalogue.bands.size()), bytes});
        profile.catalogue.bands.push_back(std::move(band));
    };
    for (StackId stack = 0; stack < unfreed.size(); ++stack)
        add({.breakdown = Breakdown::Unfreed, .stacks = {stack}}, unfreed[stack]);
    for (const auto* const readings : {&scans_.holdings, &scans_.lost})
        for (const census::Reading& reading : *readings) add(reading.band, reading.bytes);
    return profile;
}

}  // namespace mc::native
