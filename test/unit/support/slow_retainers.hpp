// Retainer sets straight from their definition, to check the real pass against.
#pragma once

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "census/heap/holdings.hpp"

namespace mc::census {

// All that `pending` leads to, with or without going past a retainer.
template <HeapGraph Graph>
std::set<typename Graph::Object> slow_reach(Graph& graph, std::vector<typename Graph::Object> pending,
                                            bool passes_retainers) {
    std::set<typename Graph::Object> reached;
    while (!pending.empty()) {
        const auto object = pending.back();
        pending.pop_back();
        if (reached.insert(object).second && (passes_retainers || !graph.is_retainer(object)))
            graph.for_each_pointer(object, [&](auto child) { pending.push_back(child); });
    }
    return reached;
}

// Sorted. It makes a fresh search from each retainer.
template <HeapGraph Graph>
std::vector<Holding> slow_holdings(Graph& graph, std::size_t max_set_size) {
    using Object = typename Graph::Object;
    std::vector<Object> roots;
    graph.for_each_root([&](Object root) { roots.push_back(root); });
    std::map<Object, std::set<StackId>> sets;
    for (const Object object : slow_reach(graph, roots, false)) sets[object].insert(graph.root_holder());
    for (const Object retainer : slow_reach(graph, roots, true)) {
        if (!graph.is_retainer(retainer)) continue;
        std::vector<Object> children;
        graph.for_each_pointer(retainer, [&](Object child) { children.push_back(child); });
        for (const Object object : slow_reach(graph, children, false))
            sets[object].insert(graph.retainer_name(retainer, graph.label(retainer)));
    }

    std::map<std::pair<StackId, std::vector<StackId>>, std::uint64_t> totals;
    graph.for_each_object([&](Object object, std::uint64_t bytes) {
        std::set<StackId> set = sets.try_emplace(object, std::set{graph.root_holder()}).first->second;
        if (set.size() > max_set_size) set.clear();
        if (bytes > 0) totals[{graph.label(object), {set.begin(), set.end()}}] += bytes;
    });
    std::vector<Holding> holdings;
    holdings.reserve(totals.size());
    for (const auto& [key, bytes] : totals) holdings.push_back({key.first, key.second, bytes});
    return holdings;
}

}  // namespace mc::census
