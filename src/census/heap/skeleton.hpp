// The part of a heap on which dominators have to be worked out.
//
// Note [Skeleton]
// An object with one referrer is dominated by it, and most objects have one. So the heap is a forest of such objects
// that hangs from the roots and from the shared objects. The skeleton has a node for each root and each shared object,
// and for those objects of the forest that could dominate a shared one: any that points to one, and any below which two
// paths lead to one. The rest, usually nearly all, cost no memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <new>
#include <vector>

#include "census/heap/dominators.hpp"
#include "census/heap/rooted_graph.hpp"

namespace mc::census {

// Its nodes are the entry, the roots, the shared objects and then the rest. It borrows the label of every object, and
// returns any that are still out when it is destroyed. See Note [Borrowed labels].
template <RootedGraph Graph>
class Skeleton {
public:
    using Object = typename Graph::Object;

    explicit Skeleton(Graph& graph) : graph_(graph), births_(1 + graph.roots().size(), kRootStack) {}
    Skeleton(const Skeleton&) = delete;
    Skeleton& operator=(const Skeleton&) = delete;
    ~Skeleton() {
        for_each_borrowed([&](Object object, Label label) { return_label(object, label); });
    }

    // Once.
    Digraph build() {
        find_shared();
        const std::span<const Root> roots = graph_.roots();
        for (RootId root = 0; root < roots.size(); ++root) {
            const std::optional<RootId> parent = roots[root].parent;
            edges_.push_back({parent ? node_of_root(*parent) : kEntryNode, node_of_root(root)});
        }
        graph_.for_each_root_pointer([&](RootId root, Object object) {
            begin({Object{}, 0, node_of_root(root), true}, [&](auto&& visit) { visit(object); });
            finish_visits();
        });
        explore_shared();
        visits_.shrink_to_fit();
        pending_.shrink_to_fit();

        const std::deque<Edge> edges = std::move(edges_);
        return Digraph(births_.size(), [&](auto&& visit) { std::ranges::for_each(edges, visit); });
    }

    static NodeId node_of_root(RootId root) { return 1 + root; }
    bool is_shared(NodeId node) const { return node - first_shared() < shared_.size(); }
    Object shared_object(NodeId node) const { return shared_[node - first_shared()]; }

    // Reading the label of an object.
    static bool is_borrowed(Label label) { return (label & kBorrowedBit) != 0; }
    static bool may_have_own_children(Label label) { return (label & kMayHaveOwnChildrenBit) != 0; }
    static NodeId node_of(Label label) { return (label & kIsNodeBit) != 0 ? label & kNumberBits : kNoNode; }

    // Gives the birth stack.
    StackId return_label(Object object, Label label) {
        const StackId birth = (label & kIsNodeBit) != 0 ? births_[label & kNumberBits] : label & kNumberBits;
        graph_.set_label(object, birth);
        --borrowed_count_;
        return birth;
    }

    void for_each_borrowed(auto&& visit) {
        if (borrowed_count_ == 0) return;
        graph_.for_each_object([&](Object object, std::uint64_t) {
            if (const Label label = graph_.label(object); is_borrowed(label)) visit(object, label);
        });
    }

private:
    static constexpr Label kNumberBits = kBirthStackLimit - 1;  // The node if it is one, and otherwise the birth stack.
    static constexpr Label kIsNodeBit = kBirthStackLimit;
    static constexpr Label kIsReferredBit = kBirthStackLimit << 1;
    static constexpr Label kMayHaveOwnChildrenBit = kBirthStackLimit << 2;  // Any with no other referrer.

    static constexpr std::size_t kLead = kPrefetchDistance;

    // An object of the forest whose descendants are being explored.
    struct Visit {
        Object object;
        std::size_t first_pending;
        NodeId found = kNoNode;  // Its own node, or else the only one that has been found below it.
        bool is_node = false;
    };

    NodeId first_shared() const { return static_cast<NodeId>(1 + root_count_); }

    void add_marks(Object object, Label label, Label marks) {
        if (!is_borrowed(label)) ++borrowed_count_;
        graph_.set_label(object, label | kBorrowedBit | marks);
    }

    NodeId add_node(Object object) {
        if (births_.size() == kBirthStackLimit) throw std::bad_alloc();
        const Label label = graph_.label(object);
        const auto node = static_cast<NodeId>(births_.size());
        births_.push_back(label & kNumberBits);
        graph_.set_label(object, (label & ~kNumberBits) | kIsNodeBit | node);
        return node;
    }

    void count_referrer(Object object) {
        const Label label = graph_.label(object);
        if ((label & kIsReferredBit) == 0) {
            add_marks(object, label, kIsReferredBit);
        } else if ((label & kIsNodeBit) == 0) {
            shared_.push_back(object);
            add_node(object);
        }
    }

    MC_HEAP_PASS void find_shared() {
        graph_.for_each_root_pointer([&](RootId, Object object) { count_referrer(object); });
        const auto for_each_child = [&](auto&& visit) {
            graph_.for_each_object([&](Object object, std::uint64_t) {
                Label marks = 0;
                graph_.for_each_pointer(object, [&](Object child) {
                    marks = kMayHaveOwnChildrenBit;
                    visit(child);
                });
                add_marks(object, graph_.label(object), marks);
            });
        };
        for_each_prefetched<Object>(
            for_each_child, [&](Object child) { graph_.prefetch(child); },
            [&](Object child) { count_referrer(child); });
    }

    void link(Visit& visit, NodeId target) {
        if (!visit.is_node) {
            const NodeId node = add_node(visit.object);
            if (visit.found != kNoNode) edges_.push_back({node, visit.found});
            visit.found = node;
            visit.is_node = true;
        }
        edges_.push_back({visit.found, target});
    }

    // Children are explored in the order of their fields, which keeps a list from piling up its elements. Gives whether
    // any has no other referrer.
    bool begin(Visit visit, auto&& for_each_child) {
        bool has_own_children = false;
        for_each_child([&](Object child) {
            const Label label = graph_.label(child);
            if (node_of(label) != kNoNode) return link(visit, node_of(label));
            has_own_children = true;
            if (may_have_own_children(label)) pending_.push_back(child);
        });
        std::reverse(pending_.begin() + static_cast<std::ptrdiff_t>(visit.first_pending), pending_.end());
        if (visit.found != kNoNode || pending_.size() > visit.first_pending) visits_.push_back(visit);
        return has_own_children;
    }

    void begin_object(Visit visit) {
        if (!begin(visit, [&](auto&& take) { graph_.for_each_pointer(visit.object, take); }))
            graph_.set_label(visit.object, graph_.label(visit.object) & ~kMayHaveOwnChildrenBit);
    }

    // Of two objects that will be explored, the second sooner.
    void prefetch_visits(Object far, Object near) {
        graph_.prefetch(far);
        graph_.for_each_pointer(near, [&](Object child) { graph_.prefetch(child); });
    }

    // Finds the nodes and edges of the forest below the visits that have begun.
    MC_HEAP_PASS void finish_visits() {
        while (!visits_.empty()) {
            const NodeId found = visits_.back().found;
            const std::size_t children_left = pending_.size() - visits_.back().first_pending;
            if (children_left == 0) {
                visits_.pop_back();
                if (found != kNoNode && !visits_.empty()) report(found);
                continue;
            }
            if (children_left > 2 * kLead) prefetch_visits(pending_.rbegin()[2 * kLead], pending_.rbegin()[kLead]);
            const Object next = pending_.back();
            pending_.pop_back();
            // With one path left and nothing found, it cannot become a node, so a chain needs no memory.
            if (found == kNoNode && children_left == 1) visits_.pop_back();
            begin_object({next, pending_.size()});
        }
    }

    MC_HEAP_PASS void explore_shared() {
        for (std::size_t at = 0; at < shared_.size(); ++at) {
            if (at + 2 * kLead < shared_.size()) prefetch_visits(shared_[at + 2 * kLead], shared_[at + kLead]);
            begin_object({shared_[at], 0, static_cast<NodeId>(first_shared() + at), true});
            finish_visits();
        }
    }

    void report(NodeId found) {
        Visit& parent = visits_.back();
        if (parent.found == kNoNode) {
            parent.found = found;
        } else {
            link(parent, found);
        }
    }

    Graph& graph_;
    std::size_t root_count_ = graph_.roots().size();
    std::size_t borrowed_count_ = 0;
    mpl::HugeVector<StackId> births_;  // By node.
    mpl::HugeVector<Object> shared_;
    std::deque<Edge> edges_;
    std::vector<Visit> visits_;
    std::vector<Object> pending_;
};

}  // namespace mc::census
