// Tarjan's algorithm, with a stack of its own.
#include "compiler/support/components.hpp"

#include <algorithm>
#include <cstdint>

namespace mc::compiler {

std::vector<std::vector<std::size_t>> strongly_connected_components(
    const std::vector<std::vector<std::size_t>>& edges) {
    constexpr std::size_t kUnseen = 0;
    constexpr std::size_t kPlaced = SIZE_MAX;
    struct Visit {
        std::size_t node;
        std::size_t height;  // Of `open`, with this node on top.
        std::size_t next_edge = 0;
    };

    std::vector<std::vector<std::size_t>> components;
    std::vector<std::size_t> lowest(edges.size(), kUnseen);  // The least height in `open` that a node reaches.
    std::vector<std::size_t> open;
    std::vector<Visit> path;
    const auto enter = [&](std::size_t node) {
        open.push_back(node);
        lowest[node] = open.size();
        path.push_back({node, open.size()});
    };
    for (std::size_t root = 0; root < edges.size(); ++root) {
        if (lowest[root] == kUnseen) enter(root);
        while (!path.empty()) {
            Visit& visit = path.back();
            if (visit.next_edge < edges[visit.node].size()) {
                const std::size_t target = edges[visit.node][visit.next_edge];
                if (lowest[target] == kUnseen) {
                    enter(target);
                } else {
                    lowest[visit.node] = std::min(lowest[visit.node], lowest[target]);
                    ++visit.next_edge;
                }
                continue;
            }
            if (lowest[visit.node] == visit.height) {
                auto& component =
                    components.emplace_back(open.begin() + static_cast<std::ptrdiff_t>(visit.height - 1), open.end());
                open.resize(visit.height - 1);
                for (const std::size_t node : component) lowest[node] = kPlaced;
                std::ranges::sort(component);
            }
            path.pop_back();
        }
    }
    return components;
}

}  // namespace mc::compiler
