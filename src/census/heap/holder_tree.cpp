#include "census/heap/holder_tree.hpp"

#include <algorithm>

namespace mc::census {
namespace {

constexpr std::uint64_t pair_key(std::uint32_t high, std::uint32_t low) { return std::uint64_t{high} << 32 | low; }

}  // namespace

HolderTree::HolderTree(Describe describe)
    : describe_(std::move(describe)), recent_moves_(std::size_t{1} << kRecentMoveBits) {
    groups_.push_back({kWholeHeap, intern({})});
}

Placing HolderTree::add_root(HolderId parent, const Step& step, std::uint64_t bytes, std::uint64_t count) {
    const HolderId root = child(parent, intern(step));
    groups_[root].own_bytes += bytes;
    groups_[root].objects += count;
    return {root};
}

HolderTree::StepId HolderTree::intern(const Step& step) {
    const auto [place, is_new] = step_ids_.try_emplace(step, static_cast<StepId>(steps_.size()));
    if (is_new) steps_.push_back(&place->first);
    return place->second;
}

HolderTree::StepId HolderTree::step_id(std::uint64_t kind) {
    if (const auto known = step_of_kind_.find(kind); known != step_of_kind_.end()) return known->second;
    return step_of_kind_[kind] = intern(describe_(kind >> 32, static_cast<StackId>(kind)));
}

HolderId HolderTree::child(HolderId parent, StepId step) {
    const auto [place, is_new] = children_.try_emplace(pair_key(parent, step), static_cast<HolderId>(groups_.size()));
    if (is_new) groups_.push_back({parent, step, groups_[parent].depth + 1});
    return place->second;
}

HolderId HolderTree::destination(HolderId from, StepId step) {
    for (HolderId holder = from; holder != kWholeHeap; holder = groups_[holder].parent)
        if (groups_[holder].step == step) return holder;
    const bool has_room = groups_.size() < kMaxHolders && groups_[from].depth < kMaxDepth;
    return has_room || children_.contains(pair_key(from, step)) ? child(from, step) : from;
}

// In a recursion through several steps, each is as deep as the first.
void HolderTree::note_lap(HolderId last, HolderId first, std::uint32_t laps) {
    for (HolderId holder = last; holder != first; holder = groups_[holder].parent)
        groups_[holder].longest_chain = std::max(groups_[holder].longest_chain, laps);
}

Retention HolderTree::retention() const {
    std::vector<std::uint64_t> retained(groups_.size(), 0);
    for (std::size_t id = groups_.size(); id-- > 0;) {
        retained[id] += groups_[id].own_bytes;
        if (id != kWholeHeap) retained[groups_[id].parent] += retained[id];
    }
    Retention retention;
    std::vector<HolderId> new_ids(groups_.size(), kWholeHeap);
    for (HolderId id = 0; id < groups_.size(); ++id) {
        if (id != kWholeHeap && retained[id] == 0) continue;
        const Group& group = groups_[id];
        new_ids[id] = static_cast<HolderId>(retention.size());
        retention.push_back({new_ids[group.parent], *steps_[group.step], group.own_bytes, retained[id], group.objects,
                             std::min<std::uint64_t>(group.longest_chain, group.objects)});
    }
    return retention;
}

}  // namespace mc::census
