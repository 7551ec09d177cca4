// Dominators of a plain graph of numbered nodes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "census/heap/graph.hpp"
#include "census/heap/prefetch.hpp"
#include "mpl/huge_pages.hpp"

namespace mc::census {

using NodeId = std::uint32_t;
inline constexpr NodeId kEntryNode = 0;
inline constexpr NodeId kNoNode = UINT32_MAX;

using NodeIds = mpl::HugeVector<NodeId>;

struct Edge {
    NodeId from;
    NodeId to;
};

class Digraph {
public:
    using Starts = mpl::HugeVector<std::uint32_t>;  // Where each node's targets start, and then the number of all.

    Digraph() = default;
    Digraph(Starts starts, NodeIds targets) : starts_(std::move(starts)), targets_(std::move(targets)) {}

    // `for_each_edge(visit)` is called twice, and must give the same edges each time.
    MC_HEAP_PASS Digraph(std::size_t node_count, auto&& for_each_edge) : starts_(node_count + 1, 0) {
        const auto fetch_start = [&](Edge edge) { prefetch_node(edge.from); };
        for_each_prefetched<Edge>(for_each_edge, fetch_start, [&](Edge edge) { ++starts_[edge.from]; });
        for (std::size_t node = 0; node < node_count; ++node) starts_[node + 1] += starts_[node];
        targets_.resize(starts_.back());
        for_each_prefetched<Edge>([&](auto&& visit) { for_each_prefetched<Edge>(for_each_edge, fetch_start, visit); },
                                  [&](Edge edge) { prefetch(&targets_[starts_[edge.from] - 1]); },
                                  [&](Edge edge) { targets_[--starts_[edge.from]] = edge.to; });
    }

    std::size_t size() const { return starts_.size() - 1; }
    std::size_t edge_count() const { return targets_.size(); }
    std::span<const NodeId> successors(NodeId node) const {
        return {targets_.data() + starts_[node], targets_.data() + starts_[node + 1]};
    }

    // The first must come some time before the second, which reads what it fetches.
    void prefetch_node(NodeId node) const { prefetch(&starts_[node]); }
    void prefetch_successors(NodeId node) const { prefetch(targets_.data() + starts_[node]); }

private:
    Starts starts_{0};
    NodeIds targets_;
};

// The immediate dominator of each node; `kNoNode` for the entry and for a node that it does not reach. It takes
// O(edges * log(nodes)) time whatever the graph's shape, and does not recurse.
NodeIds immediate_dominators(const Digraph& graph);

}  // namespace mc::census
