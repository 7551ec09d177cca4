// The retainer pass. An object's set has every retainer that reaches it without passing through another retainer.
#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "census/heap/holdings.hpp"
#include "census/heap/work_queue.hpp"

namespace mc::census {

// Each retainer in turn floods the objects that it reaches. A flood stops at another retainer, and at an object whose
// set does not grow, as all behind that object have this retainer already or are MANY too. A set grows at most
// `max_set_size` + 1 times, which bounds how often a pointer is followed.
template <HeapGraph Graph>
class RetainerPass {
public:
    RetainerPass(Graph& graph, std::size_t max_set_size) : graph_(graph), labels_(max_set_size) {}
    RetainerPass(const RetainerPass&) = delete;
    RetainerPass& operator=(const RetainerPass&) = delete;

    // See Note [Borrowed labels].
    ~RetainerPass() {
        if (are_labels_returned_) return;
        graph_.for_each_object(
            [&](Object object, std::uint64_t) { graph_.set_label(object, labels_.birth(graph_.label(object))); });
    }

    // `visit(object, bytes, birth, retainers)` is given each object that counts, with its set.
    std::vector<Holding> run(auto&& visit) {
        const StackId root_holder = graph_.root_holder();
        graph_.for_each_root([&](Object root) { reach(root, root_holder); });
        finish_flood(root_holder);
        for (; !retainers_.empty(); retainers_.pop_front()) {
            const Object retainer = retainers_.front();
            const StackId name = graph_.retainer_name(retainer, labels_.birth(graph_.label(retainer)));
            reach_children(retainer, name);
            finish_flood(name);
        }
        count_and_return_labels(visit);
        return labels_.counted();
    }

private:
    using Object = typename Graph::Object;

    void reach(Object object, StackId retainer) {
        const Label before = graph_.label(object);
        const Label after = labels_.with_retainer(before, retainer);
        if (after == before) return;
        graph_.set_label(object, after);
        if (!graph_.is_retainer(object)) {
            flood_.push(object);
        } else if ((before & kBorrowedBit) == 0) {
            retainers_.push_back(object);
        }
    }

    void reach_children(Object object, StackId retainer) {
        graph_.for_each_pointer(object, [&](Object child) { reach(child, retainer); });
    }

    void finish_flood(StackId retainer) {
        while (!flood_.empty()) reach_children(flood_.pop(), retainer);
    }

    // What no root reaches is charged as a root would be, so that the holdings add up to the census.
    void count_and_return_labels(auto&& visit) {
        graph_.for_each_object([&](Object object, std::uint64_t bytes) {
            Label label = graph_.label(object);
            if ((label & kBorrowedBit) == 0) {
                if (bytes == 0) return;
                label = labels_.with_retainer(label, graph_.root_holder());
            }
            labels_.count(label, bytes);
            visit(object, bytes, labels_.birth(label), labels_.retainers(label));
            graph_.set_label(object, labels_.birth(label));
        });
        are_labels_returned_ = true;
    }

    Graph& graph_;
    HoldingLabels labels_;
    WorkQueue<Object> flood_;       // Reached by the flood under way, with their pointers still to follow.
    std::deque<Object> retainers_;  // Reached, with their own floods still to come.
    bool are_labels_returned_ = false;
};

template <HeapGraph Graph>
MC_HEAP_PASS std::vector<Holding> find_holdings(Graph& graph, std::size_t max_set_size) {
    return RetainerPass<Graph>(graph, max_set_size).run([](const auto&...) {});
}

}  // namespace mc::census
