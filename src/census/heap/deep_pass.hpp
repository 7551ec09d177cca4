// The deep pass: what each root alone keeps alive, and through which objects.
//
//     recorder.add_retention(census::find_retention(graph));
#pragma once

#include <vector>

#include "census/heap/holder_tree.hpp"
#include "census/heap/shared_roots.hpp"
#include "census/heap/skeleton.hpp"
#include "census/heap/work_queue.hpp"

namespace mc::census {

// Finds the dominators of the shared objects (see Note [Skeleton]), and then walks the dominator tree from the top.
template <RootedGraph Graph>
class DeepPass {
public:
    explicit DeepPass(Graph& graph)
        : graph_(graph),
          skeleton_(graph),
          tree_([&graph](std::size_t shape, StackId birth) { return graph.step(shape, birth); }) {}

    Retention run() {
        for (const auto& [step, nodes] : find_dominated()) {
            const Placing sharers = tree_.add_root(kWholeHeap, step);
            for (const NodeId node : nodes) place_all(skeleton_.shared_object(node), sharers);
        }
        place_roots();
        place_unreachable();
        return tree_.retention();
    }

private:
    using Object = typename Graph::Object;
    using Labels = Skeleton<Graph>;

    struct Placed {
        Object object;
        Placing placing;
        NodeId node;

        explicit operator Object() const { return object; }
    };

    // Gives those that only the entry dominates.
    std::map<Step, std::vector<NodeId>> find_dominated() {
        const Digraph nodes = skeleton_.build();
        const NodeIds dominators = immediate_dominators(nodes);
        dominated_ = Digraph(nodes.size(), [&](auto&& visit) {
            for (NodeId node = 0; node < dominators.size(); ++node)
                if (skeleton_.is_shared(node) && dominators[node] != kNoNode) visit(Edge{dominators[node], node});
        });
        return by_sharing_roots(nodes, graph_.roots(), dominated_.successors(kEntryNode));
    }

    void place_roots() {
        std::vector<Placing> placings;
        for (const Root& root : graph_.roots()) {
            const NodeId node = Labels::node_of_root(static_cast<RootId>(placings.size()));
            const HolderId parent = root.parent ? placings[*root.parent].holder : kWholeHeap;
            placings.push_back(tree_.add_root(parent, root.step, root.bytes, root.count));
            for (const NodeId shared : dominated_.successors(node))
                place_all(skeleton_.shared_object(shared), placings.back());
        }
        graph_.for_each_root_pointer([&](RootId root, Object object) {
            if (has_one_referrer(graph_.label(object))) place_all(object, placings[root]);
        });
    }

    MC_HEAP_PASS void place_unreachable() {
        const Placing nowhere = tree_.add_root(kWholeHeap, {StepKind::Unreachable});
        skeleton_.for_each_borrowed([&](Object object, Label label) { add_to_tree(object, label, nowhere); });
    }

    // An object with one referrer is met once, so one whose label has been returned is a shared one.
    bool has_one_referrer(Label label) const {
        return Labels::is_borrowed(label) && !skeleton_.is_shared(Labels::node_of(label));
    }

    Placing add_to_tree(Object object, Label label, Placing dominator) {
        const StackId birth = skeleton_.return_label(object, label);
        return tree_.add_object(dominator, graph_.shape(object), birth, graph_.bytes(object));
    }

    void place(Object object, Placing dominator) {
        const Label label = graph_.label(object);
        const Placing placing = add_to_tree(object, label, dominator);
        const NodeId node = Labels::node_of(label);
        if (Labels::may_have_own_children(label) || (node != kNoNode && !dominated_.successors(node).empty()))
            queue_.push({object, placing, node});
    }

    // An object and all that it dominates.
    MC_HEAP_PASS void place_all(Object top, Placing dominator) {
        for (place(top, dominator); !queue_.empty();) {
            const Placed parent = queue_.pop();
            graph_.for_each_pointer(parent.object, [&](Object child) {
                if (has_one_referrer(graph_.label(child))) place(child, parent.placing);
            });
            if (parent.node == kNoNode) continue;
            const std::span<const NodeId> shared = dominated_.successors(parent.node);
            for (std::size_t at = 0; at < shared.size(); ++at) {
                if (at + kPrefetchDistance < shared.size())
                    graph_.prefetch(skeleton_.shared_object(shared[at + kPrefetchDistance]));
                place(skeleton_.shared_object(shared[at]), parent.placing);
            }
        }
    }

    Graph& graph_;
    Skeleton<Graph> skeleton_;
    HolderTree tree_;
    Digraph dominated_;  // From each node of the skeleton to the shared objects that it dominates immediately.
    WorkQueue<Object, Placed> queue_;
};

template <RootedGraph Graph>
Retention find_retention(Graph& graph) {
    return DeepPass<Graph>(graph).run();
}

}  // namespace mc::census
