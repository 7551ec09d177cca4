#include "census/heap/shared_roots.hpp"

#include <algorithm>
#include <array>

namespace mc::census {
namespace {

// The first roots that reach a node. Two are named, and a third stands for all others.
using Sharers = std::array<NodeId, 3>;

// A flood stops at a node that is full, since all behind it are too. So no edge is followed more than three times.
std::vector<Sharers> find_sharers(const Digraph& skeleton) {
    std::vector<Sharers> sharers(skeleton.size(), {kNoNode, kNoNode, kNoNode});
    const std::span<const NodeId> successors = skeleton.successors(kEntryNode);
    std::vector<NodeId> roots(successors.begin(), successors.end());
    std::sort(roots.begin(), roots.end());
    std::vector<NodeId> pending;
    for (const NodeId root : roots) {
        for (pending = {root}; !pending.empty();) {
            const NodeId node = pending.back();
            pending.pop_back();
            for (const NodeId next : skeleton.successors(node)) {
                auto* const slot = std::ranges::find_if(sharers[next], [&](NodeId seen) { return seen >= root; });
                if (slot == sharers[next].end() || *slot == root) continue;
                *slot = root;
                pending.push_back(next);
            }
        }
    }
    return sharers;
}

Step sharers_step(const Sharers& sharers, std::span<const Root> roots) {
    const auto name = [&](std::size_t member) { return step_name(roots[sharers[member] - 1].step); };
    return {StepKind::Shared,
            sharers[2] == kNoNode ? name(0) + " and " + name(1) : name(0) + ", " + name(1) + " and others"};
}

}  // namespace

std::map<Step, std::vector<NodeId>> by_sharing_roots(const Digraph& skeleton, std::span<const Root> roots,
                                                     std::span<const NodeId> nodes) {
    if (nodes.empty()) return {};
    const std::vector<Sharers> sharers = find_sharers(skeleton);
    std::map<Sharers, std::vector<NodeId>> by_sharers;
    for (const NodeId node : nodes) by_sharers[sharers[node]].push_back(node);

    std::map<Step, std::vector<NodeId>> by_step;
    for (const auto& [set, members] : by_sharers) {
        std::vector<NodeId>& named = by_step[sharers_step(set, roots)];
        named.insert(named.end(), members.begin(), members.end());
    }
    return by_step;
}

}  // namespace mc::census
