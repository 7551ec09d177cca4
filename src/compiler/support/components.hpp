// The strongly connected components of a graph.
#pragma once

#include <cstddef>
#include <vector>

namespace mc::compiler {

// `edges[n]` lists the nodes that node n depends on. Each component comes after those that it depends on, and has its
// nodes in ascending order.
std::vector<std::vector<std::size_t>> strongly_connected_components(const std::vector<std::vector<std::size_t>>& edges);

}  // namespace mc::compiler
