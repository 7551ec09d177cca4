// Lengauer and Tarjan's algorithm with path compression. Semi-NCA is simpler, but takes quadratic time on two lists of
// the same elements, which heaps are full of.
#include "census/heap/dominators.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace mc::census {
namespace {

// Nodes in the order in which a depth-first search meets them. `parents` is by that order, and in terms of it.
struct SearchTree {
    std::vector<NodeId> numbers;
    std::vector<NodeId> parents;
};

SearchTree search(const Digraph& graph) {
    SearchTree tree{std::vector<NodeId>(graph.size(), kNoNode), {}};
    tree.parents.reserve(graph.size());
    std::vector<Edge> pending{{0, kEntryNode}};  // From a number to a node.
    while (!pending.empty()) {
        const auto [parent, node] = pending.back();
        pending.pop_back();
        if (tree.numbers[node] != kNoNode) continue;
        const NodeId number = tree.numbers[node] = static_cast<NodeId>(tree.parents.size());
        tree.parents.push_back(parent);
        for (const NodeId next : graph.successors(node))
            if (tree.numbers[next] == kNoNode) pending.push_back({number, next});
    }
    return tree;
}

// All in terms of the search's numbers. Nodes are taken last first, so those above the current one are the linked ones.
class LengauerTarjan {
public:
    explicit LengauerTarjan(std::vector<NodeId> parents)
        : ancestors_(std::move(parents)), semis_(ancestors_.size()), best_(ancestors_.size()) {
        std::iota(semis_.begin(), semis_.end(), NodeId{0});
        std::iota(best_.begin(), best_.end(), NodeId{0});
    }

    std::vector<NodeId> run(const Digraph& predecessors) {
        // Until a node's bucket is emptied, its item of `dominators` is the next node in that bucket.
        std::vector<NodeId> buckets(semis_.size(), kNoNode);
        std::vector<NodeId> dominators(semis_.size(), kNoNode);
        for (auto node = static_cast<NodeId>(semis_.size() - 1);; --node) {
            for (NodeId member = buckets[node]; member != kNoNode;) {
                const NodeId least = least_on_path(member, node);
                member = std::exchange(dominators[member], semis_[least] < node ? least : node);
            }
            if (node == 0) break;
            NodeId semi = ancestors_[node];
            for (const NodeId from : predecessors.successors(node))
                semi = std::min(semi, from <= node ? from : semis_[least_on_path(from, node)]);
            semis_[node] = semi;
            dominators[node] = std::exchange(buckets[semi], node);
        }
        for (NodeId node = 1; node < dominators.size(); ++node)
            if (dominators[node] != semis_[node]) dominators[node] = dominators[dominators[node]];
        return dominators;
    }

private:
    // Of the linked nodes from `start` up, the one with the least semidominator.
    NodeId least_on_path(NodeId start, NodeId current) {
        for (NodeId node = start; ancestors_[node] > current; node = ancestors_[node]) path_.push_back(node);
        for (; !path_.empty(); path_.pop_back()) {
            const NodeId node = path_.back();
            const NodeId above = ancestors_[node];
            if (semis_[best_[above]] < semis_[best_[node]]) best_[node] = best_[above];
            ancestors_[node] = ancestors_[above];
        }
        return best_[start];
    }

    std::vector<NodeId> ancestors_;
    std::vector<NodeId> semis_;
    std::vector<NodeId> best_;
    std::vector<NodeId> path_;
};

std::vector<NodeId> dominators_by_number(const Digraph& graph, SearchTree& tree) {
    // The edges of the tree itself are left out: the algorithm starts from a node's parent.
    const Digraph predecessors(tree.parents.size(), [&](auto&& visit) {
        for (NodeId node = 0; node < graph.size(); ++node) {
            const NodeId from = tree.numbers[node];
            if (from == kNoNode) continue;
            for (const NodeId next : graph.successors(node))
                if (tree.parents[tree.numbers[next]] != from) visit(Edge{tree.numbers[next], from});
        }
    });
    return LengauerTarjan(std::move(tree.parents)).run(predecessors);
}

}  // namespace

std::vector<NodeId> immediate_dominators(const Digraph& graph) {
    SearchTree tree = search(graph);
    const std::vector<NodeId> by_number = dominators_by_number(graph, tree);

    std::vector<NodeId> nodes(by_number.size());
    for (NodeId node = 0; node < graph.size(); ++node)
        if (tree.numbers[node] != kNoNode) nodes[tree.numbers[node]] = node;
    std::vector<NodeId> dominators(graph.size(), kNoNode);
    for (NodeId number = 1; number < nodes.size(); ++number) dominators[nodes[number]] = nodes[by_number[number]];
    return dominators;
}

}  // namespace mc::census
