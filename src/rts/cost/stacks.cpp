#include "rts/cost/stacks.hpp"

#include <memory>
#include <new>
#include <numeric>
#include <utility>

namespace mc::rts {
namespace {

constexpr unsigned kFirstEdgeBits = 10;

// Past the limit, each cost centre may still be pushed on MAIN.
std::size_t most_nodes(std::span<const bytecode::CostCentre> cost_centres) {
    std::size_t count = CostCentreStacks::kMaxStacks + bytecode::CostCentre::kMaxLines + 1;
    for (const bytecode::CostCentre& centre : cost_centres) count += 1 + centre.further_lines.size();
    return count;
}

}  // namespace

CostCentreStacks::CostCentreStacks(std::span<const bytecode::CostCentre> cost_centres)
    : memory_(most_nodes(cost_centres) * sizeof(StackNode)),
      nodes_(reinterpret_cast<StackNode*>(memory_.begin())),
      table_memory_(2 * most_nodes(cost_centres) * sizeof(std::uint64_t) +
                    cost_centres.size() * PushCache::kPerCostCentre * sizeof(PushCache)),
      entries_(reinterpret_cast<std::uint64_t*>(table_memory_.begin())),
      allocated_words_(entries_ + most_nodes(cost_centres)),
      push_caches_(reinterpret_cast<PushCache*>(allocated_words_ + most_nodes(cost_centres))),
      hash_shift_(64 - kFirstEdgeBits),
      edges_(std::size_t{1} << kFirstEdgeBits),
      roots_(cost_centres.size(), StackId::Main),
      cost_centres_(cost_centres) {
    std::uninitialized_default_construct_n(push_caches_, cost_centres.size() * PushCache::kPerCostCentre);
    add_node(StackId::Main, bytecode::kNone);
    for (std::uint32_t index = 0; index < cost_centres.size(); ++index) {
        if (cost_centres[index].is_caf) roots_[index] = add_node(StackId::Main, index);
    }
    first_user_stack_ = static_cast<StackId>(count_);
}

std::uint64_t CostCentreStacks::allocated_bytes() const {
    return std::reduce(allocated_words_, allocated_words_ + count_) * kWordBytes;
}

StackId CostCentreStacks::push_slowly(StackId stack, std::uint32_t cost_centre) {
    if (const Edge& known = find_edge(stack, cost_centre); known.cost_centre != bytecode::kNone) return known.to;
    const StackId result = destination(without_line(stack), cost_centre);
    if (++edge_count_ * 4 > edges_.size()) grow_edges();
    find_edge(stack, cost_centre) = {stack, cost_centre, result};
    return result;
}

StackId CostCentreStacks::destination(StackId stack, std::uint32_t cost_centre) {
    for (StackId frame = stack; frame != StackId::Main; frame = (*this)[frame].parent) {
        if ((*this)[frame].cost_centre != cost_centre) continue;
        for (StackId cut = stack; cut != frame; cut = (*this)[cut].parent) (*this)[cut].was_cut = true;
        return frame;
    }
    if (roots_[cost_centre] != StackId::Main) return roots_[cost_centre];
    if (count_ >= kMaxStacks && stack != StackId::Main) return push(StackId::Main, cost_centre);
    return add_node(stack, cost_centre);
}

StackId CostCentreStacks::add_node(StackId parent, std::uint32_t cost_centre) {
    const auto first = static_cast<StackId>(count_);
    const std::size_t lines = cost_centre == bytecode::kNone ? 1 : 1 + cost_centres_[cost_centre].further_lines.size();
    ordinals_.resize(count_ + lines, ordinals_.empty() ? 0 : ordinals_.back() + 1);
    for (std::size_t line = 0; line < lines; ++line)
        new (&nodes_[count_++]) StackNode{0, cost_centre, parent, false, static_cast<std::uint16_t>(line)};
    return first;
}

// The edge itself, or the empty slot where it belongs.
CostCentreStacks::Edge& CostCentreStacks::find_edge(StackId stack, std::uint32_t cost_centre) {
    for (std::size_t slot = slot_of(stack, cost_centre);; slot = (slot + 1) & (edges_.size() - 1)) {
        Edge& edge = edges_[slot];
        if (edge.cost_centre == bytecode::kNone || (edge.from == stack && edge.cost_centre == cost_centre)) return edge;
    }
}

void CostCentreStacks::grow_edges() {
    const std::vector<Edge> known = std::exchange(edges_, std::vector<Edge>(edges_.size() * 2));
    --hash_shift_;
    for (const Edge& edge : known) {
        if (edge.cost_centre != bytecode::kNone) find_edge(edge.from, edge.cost_centre) = edge;
    }
}

}  // namespace mc::rts
