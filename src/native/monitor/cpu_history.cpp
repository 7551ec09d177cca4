#include "native/monitor/cpu_history.hpp"

#include <algorithm>

namespace mc::native {

// Code with no symbol is named by its offset, so all of a function's time goes to its first instruction.
Place CpuHistory::place_to_show(const SampleNode& leaf) {
    const KnownModule& module = (*modules_)[leaf.place.module()];
    const bool is_nameless =
        leaf.offset_in_function != 0 && module.kind == census::ModuleKind::Program &&
        symbols_.symbol_at(module.file, census::SymbolKind::Function, leaf.place.offset()) == nullptr;
    return is_nameless ? Place(leaf.place.module(), leaf.place.offset() - leaf.offset_in_function) : leaf.place;
}

CpuHistory::ShownStack CpuHistory::stack_of(std::uint32_t node) {
    const auto& nodes = (*shared_)->cpu.nodes;
    std::vector<const SampleNode*> frames;
    for (; node >= CpuRecords::kRoots; node = std::min(nodes[node].parent, node - 1)) frames.push_back(&nodes[node]);
    std::reverse(frames.begin(), frames.end());
    std::vector<Place> places(frames.size());
    std::ranges::transform(frames, places.begin(), &SampleNode::place);
    places.resize(modules_->ending_in_program(places).size());
    if (!places.empty()) places.back() = place_to_show(*frames[places.size() - 1]);
    const bool is_openmp_wait = node == CpuRecords::kOpenMpRoot;
    return {is_openmp_wait && places.empty() ? stacks_.stack_named("(idle OpenMP threads)") : stacks_.stack_of(places),
            is_openmp_wait};
}

CpuHistory::Times CpuHistory::times() {
    const CpuRecords& records = (*shared_)->cpu;
    Times all = earlier_;
    all.sampled_ns += records.sampled_ns;
    all.has_unsampled_threads = all.has_unsampled_threads || records.has_unsampled_threads;
    stacks_of_nodes_.resize(std::min(std::size_t{CpuRecords::kRoots} + records.added_nodes, records.nodes.size()));
    for (std::uint32_t node = 0; node < stacks_of_nodes_.size(); ++node) {
        const std::uint64_t time_ns = records.nodes[node].time_ns;
        if (time_ns == 0) continue;
        std::optional<ShownStack>& shown = stacks_of_nodes_[node];
        if (!shown) shown = stack_of(node);
        add_at(shown->is_openmp_wait ? all.openmp : all.work, shown->stack, time_ns);
    }
    return all;
}

void CpuHistory::continue_with(const SharedMemory& shared, ModuleFiles& modules) {
    earlier_ = times();
    shared_ = &shared;
    modules_ = &modules;
    stacks_of_nodes_.clear();
}

void CpuHistory::add_to(RankReadings& readings) {
    Times all = times();
    const std::uint64_t cpu_ns = readings.profile.totals.cpu_nanoseconds;
    if (!all.work.empty() && all.has_unsampled_threads && cpu_ns > all.sampled_ns)
        add_at(all.work, stacks_.stack_named("(threads not sampled)"), (cpu_ns - all.sampled_ns) / 1000 * 1000);
    if (!all.work.empty()) readings.add_metric(census::kTime, std::move(all.work));
    if (!all.openmp.empty()) readings.add_metric(census::kOpenMpWait, std::move(all.openmp));
}

}  // namespace mc::native
