// Lengauer and Tarjan's algorithm with path compression. Semi-NCA is simpler, but takes quadratic time on two lists of
// the same elements, which heaps are full of.
#include "census/heap/dominators.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace mc::census {
namespace {

// Nodes in the order in which a depth-first search meets them. `parents` is by that order, and in terms of it.
struct SearchTree {
    NodeIds numbers;
    NodeIds parents;
};

SearchTree search(const Digraph& graph) {
    SearchTree tree{NodeIds(graph.size(), kNoNode), {}};
    tree.parents.reserve(graph.size());
    std::vector<bool> is_met(graph.size());          // Small enough to stay in the cache.
    mpl::HugeVector<Edge> pending{{0, kEntryNode}};  // From a number to a node.
    while (!pending.empty()) {
        if (pending.size() > 2 * std::size_t{kPrefetchDistance}) {
            graph.prefetch_node(pending[pending.size() - 2 * std::size_t{kPrefetchDistance}].to);
            graph.prefetch_successors(pending[pending.size() - kPrefetchDistance].to);
        }
        const auto [parent, node] = pending.back();
        pending.pop_back();
        if (is_met[node]) continue;
        is_met[node] = true;
        const NodeId number = tree.numbers[node] = static_cast<NodeId>(tree.parents.size());
        tree.parents.push_back(parent);
        for (const NodeId next : graph.successors(node)) {
            if (is_met[next]) continue;
            graph.prefetch_node(next);
            pending.push_back({number, next});
        }
    }
    return tree;
}

// All in terms of the search's numbers. Nodes are taken last first, so those above the current one are the linked ones.
class LengauerTarjan {
public:
    explicit LengauerTarjan(const NodeIds& parents) {
        nodes_.reserve(parents.size());
        for (const NodeId parent : parents) nodes_.push_back({parent, static_cast<NodeId>(nodes_.size())});
    }

    NodeIds run(const Digraph& predecessors) {
        // Until a node's bucket is emptied, its item of `dominators` is the next node in that bucket.
        NodeIds buckets(nodes_.size(), kNoNode);
        NodeIds dominators(nodes_.size(), kNoNode);
        for (auto node = static_cast<NodeId>(nodes_.size() - 1);; --node) {
            for (NodeId member = buckets[node]; member != kNoNode;) {
                const Node& path = compressed(member, node);
                member = std::exchange(dominators[member], path.least_semi < node ? path.least : node);
            }
            if (node == 0) break;
            if (node > kPrefetchDistance)
                for (const NodeId from : predecessors.successors(node - kPrefetchDistance)) prefetch(&nodes_[from]);
            NodeId semi = nodes_[node].ancestor;
            for (const NodeId from : predecessors.successors(node))
                semi = std::min(semi, from <= node ? from : compressed(from, node).least_semi);
            nodes_[node].semi = nodes_[node].least_semi = semi;
            dominators[node] = std::exchange(buckets[semi], node);
        }
        for (NodeId node = 1; node < dominators.size(); ++node)
            if (dominators[node] != nodes_[node].semi) dominators[node] = dominators[dominators[node]];
        return dominators;
    }

private:
    struct Node {
        NodeId ancestor;
        NodeId least;  // Of the nodes from this one up to below `ancestor`, the one with the least semidominator,
        NodeId least_semi = kNoNode;  // and that.
        NodeId semi = kNoNode;
    };

    // Makes the node speak for all the linked ones above it.
    const Node& compressed(NodeId start, NodeId current) {
        for (NodeId node = start; nodes_[node].ancestor > current; node = nodes_[node].ancestor) path_.push_back(node);
        for (; !path_.empty(); path_.pop_back()) {
            Node& node = nodes_[path_.back()];
            const Node& above = nodes_[node.ancestor];
            if (above.least_semi < node.least_semi) {
                node.least = above.least;
                node.least_semi = above.least_semi;
            }
            node.ancestor = above.ancestor;
        }
        return nodes_[start];
    }

    mpl::HugeVector<Node> nodes_;
    std::vector<NodeId> path_;
};

NodeIds dominators_by_number(const Digraph& graph, SearchTree& tree) {
    LengauerTarjan algorithm(std::exchange(tree.parents, {}));
    const auto for_each_reached_edge = [&](auto&& visit) {  // From a number to a node.
        for (NodeId node = 0; node < graph.size(); ++node)
            if (const NodeId from = tree.numbers[node]; from != kNoNode)
                for (const NodeId next : graph.successors(node)) visit(Edge{from, next});
    };
    return algorithm.run(Digraph(graph.size(), [&](auto&& visit) {
        for_each_prefetched<Edge>(
            for_each_reached_edge, [&](Edge edge) { prefetch(&tree.numbers[edge.to]); },
            [&](Edge edge) {
                visit(Edge{tree.numbers[edge.to], edge.from});
            });
    }));
}

}  // namespace

NodeIds immediate_dominators(const Digraph& graph) {
    SearchTree tree = search(graph);
    const NodeIds by_number = dominators_by_number(graph, tree);

    NodeIds nodes(by_number.size());
    for (NodeId node = 0; node < graph.size(); ++node)
        if (tree.numbers[node] != kNoNode) nodes[tree.numbers[node]] = node;
    NodeIds dominators(graph.size(), kNoNode);
    for (NodeId number = 1; number < nodes.size(); ++number) dominators[nodes[number]] = nodes[by_number[number]];
    return dominators;
}

}  // namespace mc::census
