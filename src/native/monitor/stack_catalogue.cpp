#include "native/monitor/stack_catalogue.hpp"

#include <algorithm>

namespace mc::native {

using census::StackId;

void StackCatalogue::continue_with(const SharedMemory& shared, ModuleFiles& modules) {
    shared_ = &shared;
    modules_ = &modules;
    stacks_of_nodes_.clear();
    known_places_.clear();
}

census::FrameId StackCatalogue::id_of(const census::Frame& frame) {
    const auto [id, is_new] = frame_ids_.try_emplace(frame, catalogue_.frames.size());
    if (is_new) catalogue_.frames.push_back(frame);
    return id->second;
}

StackId StackCatalogue::id_of(census::Stack stack) {
    const auto [id, is_new] = stack_ids_.try_emplace(stack, catalogue_.stacks.size());
    if (is_new) catalogue_.stacks.push_back(stack);
    return id->second;
}

StackId StackCatalogue::child_of(StackId parent, const census::Frame& frame) {
    return id_of(census::Stack{parent, id_of(frame)});
}

StackCatalogue::KnownPlace& StackCatalogue::known(Place place) {
    const auto [entry, is_new] = known_places_.try_emplace(place.bits());
    if (is_new) {
        const KnownModule& module = (*modules_)[place.module()];
        entry->second.owner = owner_of(module.file, module.kind, place.offset(), symbols_);
    }
    return entry->second;
}

census::FrameId StackCatalogue::frame_at(Place place) {
    std::optional<census::FrameId>& frame = known(place).frame;
    if (!frame) frame = id_of(modules_->frame_at(place));
    return *frame;
}

StackId StackCatalogue::stack_named(const std::string& name) {
    return child_of(census::kRootStack, {census::FrameKind::Code, "", name, ""});
}

StackId StackCatalogue::find_stack_of(std::uint32_t node) {
    if (node >= shared_->node_count()) return census::kRootStack;
    if (node >= stacks_of_nodes_.size()) stacks_of_nodes_.resize(node + 1, census::kRootStack);

    std::vector<Place> places;
    for (std::uint32_t id = node; id != 0; id = std::min(shared_->node(id).parent, id - 1))
        places.push_back(shared_->node(id).place);
    std::reverse(places.begin(), places.end());
    return stacks_of_nodes_[node] = stack_of(places);
}

StackId StackCatalogue::stack_of(std::span<const Place> places) {
    std::vector<CodeOwner> owners(places.size());
    std::ranges::transform(places, owners.begin(), [&](Place place) { return known(place).owner; });
    StackId stack = census::kRootStack;
    for (const std::size_t at : frames_to_show(owners)) {
        stack = places[at] == Place::omitted() ? stack_named("(outer frames omitted)")
                                               : id_of(census::Stack{stack, frame_at(places[at])});
        if (owners[at].is_of_mpi()) mpi_stacks_.insert(stack);
    }
    return stack;
}

census::BandId StackCatalogue::band_of(const census::Band& band) {
    const auto [id, is_new] = band_ids_.try_emplace(band, catalogue_.bands.size());
    if (is_new) catalogue_.bands.push_back(band);
    return id->second;
}

census::Census StackCatalogue::census_of(std::uint64_t time_ns, const ByStack& bytes, const std::string& metric) {
    constexpr std::size_t kChartedStacks = 64;
    std::vector<StackId> largest;
    for (StackId stack = 0; stack < bytes.size(); ++stack)
        if (bytes[stack] > 0) largest.push_back(stack);
    if (largest.size() > kChartedStacks) {
        std::ranges::nth_element(largest, largest.begin() + kChartedStacks,
                                 [&](StackId a, StackId b) { return bytes[a] > bytes[b]; });
        largest.resize(kChartedStacks);
    }

    census::Census census{time_ns, sum_of(bytes), {}};
    census.amounts.reserve(largest.size() + 1);
    std::uint64_t other_bytes = census.live_bytes;
    for (const StackId stack : largest) {
        census.amounts.push_back({band_of({.stacks = {stack}, .metric = metric}), bytes[stack]});
        other_bytes -= bytes[stack];
    }
    if (other_bytes > 0)
        census.amounts.push_back({band_of(census::Band::other(census::Breakdown::Stack, metric)), other_bytes});
    return census;
}

}  // namespace mc::native
