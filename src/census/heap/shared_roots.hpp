// Names for what no single root dominates.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "census/heap/dominators.hpp"
#include "census/heap/rooted_graph.hpp"

namespace mc::census {

// The given nodes of a skeleton, by the roots that reach them, as in `main thread and CAF table`.
std::map<Step, std::vector<NodeId>> by_sharing_roots(const Digraph& skeleton, std::span<const Root> roots,
                                                     std::span<const NodeId> nodes);

}  // namespace mc::census
