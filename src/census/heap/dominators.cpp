// Lengauer and Tarjan's algorithm with path compression. Semi-NCA is simpler, but takes quadratic time on two lists of
// the same elements, which heaps are full of.
//
// The algorithm reads each node's predecessors, and reversing an edge costs several cache misses. So an edge is
// reversed only if it cannot be applied from its source.
#include "census/heap/dominators.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace mc::census {
namespace {

// By number, which is the order in which a depth-first search meets the nodes, and in terms of it.
struct SearchTree {
    NodeIds nodes;
    NodeIds parents;
    NodeIds semis;       // The highest ancestor that has an edge to the node.
    Digraph to_earlier;  // The edges that lead to no descendant.
};

class Search {
public:
    explicit Search(const Digraph& graph) : graph_(graph), marks_(graph.size()), is_met_(graph.size()) {
        tree_.nodes.reserve(graph.size());
        tree_.parents.reserve(graph.size());
        starts_.reserve(graph.size() + 1);
        earlier_.reserve(graph.edge_count());
        pending_.reserve(graph.edge_count() + 1);
    }

    MC_HEAP_PASS SearchTree run() && {
        for (pending_.push_back({0, kEntryNode}); !pending_.empty();) {
            prefetch_pending();
            const auto [from, node] = pending_.back();
            pending_.pop_back();
            marks_[node].semi = from;  // The edges of higher ancestors lie deeper in the stack.
            if (!is_met_[node]) enter(node, from);
        }
        pending_.shrink_to_fit();
        starts_.push_back(static_cast<std::uint32_t>(earlier_.size()));

        tree_.semis.reserve(tree_.nodes.size());
        for_each_mark(tree_.nodes, [&](NodeId&, Mark mark) { tree_.semis.push_back(mark.semi); });
        for_each_mark(earlier_, [](NodeId& target, Mark mark) { target = mark.number; });
        tree_.to_earlier = Digraph(std::move(starts_), std::move(earlier_));
        return std::move(tree_);
    }

private:
    struct Mark {
        NodeId number;
        NodeId semi;
    };

    void prefetch_pending() const {
        if (pending_.size() <= 2 * std::size_t{kPrefetchDistance}) return;
        const NodeId far = pending_[pending_.size() - 2 * std::size_t{kPrefetchDistance}].to;
        graph_.prefetch_node(far);
        prefetch(&marks_[far]);
        graph_.prefetch_successors(pending_[pending_.size() - kPrefetchDistance].to);
    }

    void enter(NodeId node, NodeId parent) {
        is_met_[node] = true;
        const NodeId number = marks_[node].number = static_cast<NodeId>(tree_.nodes.size());
        tree_.nodes.push_back(node);
        tree_.parents.push_back(parent);
        starts_.push_back(static_cast<std::uint32_t>(earlier_.size()));
        for (const NodeId next : graph_.successors(node)) {
            if (is_met_[next]) {
                earlier_.push_back(next);
            } else {
                graph_.prefetch_node(next);
                pending_.push_back({number, next});
            }
        }
    }

    void for_each_mark(NodeIds& nodes, auto&& visit) const {
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            if (at + kPrefetchDistance < nodes.size()) prefetch(&marks_[nodes[at + kPrefetchDistance]]);
            visit(nodes[at], marks_[nodes[at]]);
        }
    }

    const Digraph& graph_;
    mpl::HugeVector<Mark> marks_;    // By node.
    std::vector<bool> is_met_;       // Small enough to stay in the cache.
    mpl::HugeVector<Edge> pending_;  // From a number to a node.
    Digraph::Starts starts_;
    NodeIds earlier_;
    SearchTree tree_;
};

// All in terms of the search's numbers. Nodes are taken last first, so those above the current one are the linked ones.
class LengauerTarjan {
public:
    LengauerTarjan(NodeIds parents, NodeIds semis, Digraph to_earlier)
        : ancestors_(std::move(parents)), semis_(std::move(semis)), to_earlier_(std::move(to_earlier)) {}

    MC_HEAP_PASS NodeIds run() && {
        const Digraph sources = reverse_far_edges();
        least_.resize(size());
        buckets_.assign(size(), kNoNode);
        dominators_.resize(size());
        for (auto node = static_cast<NodeId>(size() - 1); node > 0; --node) {
            if (node > kPrefetchDistance) prefetch_turn(node - kPrefetchDistance, sources);
            empty_bucket(node);
            for (const NodeId from : sources.successors(node))
                semis_[node] = std::min(semis_[node], least_above(from, node).semi);
            link(node);
        }
        empty_bucket(0);
        for (NodeId node = 1; node < size(); ++node)
            if (dominators_[node] != semis_[node]) dominators_[node] = dominators_[dominators_[node]];
        return std::move(dominators_);
    }

private:
    // Of the nodes from one up to below its ancestor, that with the least semidominator.
    struct Least {
        NodeId node;
        NodeId semi;
    };

    std::size_t size() const { return ancestors_.size(); }

    // In the target's turn the source's parent is linked, so more than the source counts. Ask before it is compressed.
    bool is_far(Edge edge) const { return edge.to < ancestors_[edge.from]; }

    Digraph reverse_far_edges() const {
        return Digraph(size(), [&](auto&& visit) {
            for (NodeId from = 0; from < size(); ++from)
                for (const NodeId to : to_earlier_.successors(from))
                    if (is_far({from, to})) visit(Edge{to, from});
        });
    }

    void prefetch_turn(NodeId node, const Digraph& sources) const {
        for (const NodeId to : to_earlier_.successors(node)) prefetch(&semis_[to]);
        for (const NodeId from : sources.successors(node)) {
            prefetch(&ancestors_[from]);
            prefetch(&least_[from]);
        }
    }

    // Once its semidominator is known.
    void link(NodeId node) {
        const NodeId semi = semis_[node];
        least_[node] = {node, semi};
        for (const NodeId to : to_earlier_.successors(node))
            if (!is_far({node, to})) semis_[to] = std::min(semis_[to], semi);
        dominators_[node] = semi == ancestors_[node] ? semi : std::exchange(buckets_[semi], node);
    }

    void empty_bucket(NodeId node) {
        for (NodeId member = buckets_[node]; member != kNoNode;) {
            const Least least = least_above(member, node);
            member = std::exchange(dominators_[member], least.semi < node ? least.node : node);
        }
    }

    // Among the linked nodes from `start` up, whose path it compresses.
    Least least_above(NodeId start, NodeId current) {
        for (NodeId node = start; ancestors_[node] > current; node = ancestors_[node]) path_.push_back(node);
        for (; !path_.empty(); path_.pop_back()) {
            const NodeId node = path_.back();
            const NodeId above = ancestors_[node];
            if (least_[above].semi < least_[node].semi) least_[node] = least_[above];
            ancestors_[node] = ancestors_[above];
        }
        return least_[start];
    }

    NodeIds ancestors_;
    NodeIds semis_;
    Digraph to_earlier_;
    mpl::HugeVector<Least> least_;
    NodeIds buckets_;     // The first of the nodes whose semidominator this is.
    NodeIds dominators_;  // While a node is in a bucket, the next one there.
    std::vector<NodeId> path_;
};

}  // namespace

NodeIds immediate_dominators(const Digraph& graph) {
    SearchTree tree = Search(graph).run();
    const NodeIds by_number =
        LengauerTarjan(std::move(tree.parents), std::move(tree.semis), std::move(tree.to_earlier)).run();

    NodeIds dominators(graph.size(), kNoNode);
    for (NodeId number = 1; number < tree.nodes.size(); ++number)
        dominators[tree.nodes[number]] = tree.nodes[by_number[number]];
    return dominators;
}

}  // namespace mc::census
