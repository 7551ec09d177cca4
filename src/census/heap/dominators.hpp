// Dominators of a plain graph of numbered nodes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace mc::census {

using NodeId = std::uint32_t;
inline constexpr NodeId kEntryNode = 0;
inline constexpr NodeId kNoNode = UINT32_MAX;

struct Edge {
    NodeId from;
    NodeId to;
};

class Digraph {
public:
    Digraph() = default;

    // `for_each_edge(visit)` is called twice, and must give the same edges each time.
    Digraph(std::size_t node_count, auto&& for_each_edge) : starts_(node_count + 1, 0) {
        for_each_edge([&](Edge edge) { ++starts_[edge.from]; });
        for (std::size_t node = 0; node < node_count; ++node) starts_[node + 1] += starts_[node];
        targets_.resize(starts_.back());
        for_each_edge([&](Edge edge) { targets_[--starts_[edge.from]] = edge.to; });
    }

    std::size_t size() const { return starts_.size() - 1; }
    std::span<const NodeId> successors(NodeId node) const {
        return {targets_.data() + starts_[node], targets_.data() + starts_[node + 1]};
    }

private:
    std::vector<std::uint32_t> starts_{0};
    std::vector<NodeId> targets_;
};

// The immediate dominator of each node; `kNoNode` for the entry and for a node that it does not reach. It takes
// O(edges * log(nodes)) time whatever the graph's shape, and does not recurse.
std::vector<NodeId> immediate_dominators(const Digraph& graph);

}  // namespace mc::census
