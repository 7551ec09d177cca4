#include "census/profile/retention.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace mc::census {
namespace {

auto identity_of(const HolderKey& key) { return std::tie(key.parent, key.step); }

std::vector<std::vector<HolderId>> holders_by_level(const std::vector<HolderKey>& keys) {
    std::vector<std::vector<HolderId>> levels;
    std::vector<std::uint32_t> depths(keys.size(), 0);
    for (HolderId id = 0; id < keys.size(); ++id) {
        if (keys[id].parent != id) depths[id] = depths[keys[id].parent] + 1;
        if (depths[id] == levels.size()) levels.emplace_back();
        levels[depths[id]].push_back(id);
    }
    return levels;
}

// `keys` may be several trees, one after another. The weights of repeats are joined by `combine`.
std::vector<HolderKey> canonical_holders(std::vector<HolderKey> keys, auto combine) {
    std::vector<HolderId> new_ids(keys.size(), kWholeHeap);
    std::vector<HolderKey> sorted;
    for (std::vector<HolderId>& level : holders_by_level(keys)) {
        for (const HolderId id : level) keys[id].parent = new_ids[keys[id].parent];
        std::sort(level.begin(), level.end(),
                  [&](HolderId a, HolderId b) { return identity_of(keys[a]) < identity_of(keys[b]); });
        const std::size_t start = sorted.size();
        for (const HolderId id : level) {
            if (sorted.size() > start && identity_of(sorted.back()) == identity_of(keys[id])) {
                sorted.back().weight = combine(sorted.back().weight, keys[id].weight);
            } else {
                sorted.push_back(std::move(keys[id]));
            }
            new_ids[id] = static_cast<HolderId>(sorted.size() - 1);
        }
    }
    return sorted;
}

// A parent is at least as heavy as its child and comes before it, so it is never dropped first.
std::vector<HolderKey> heaviest_holders(std::vector<HolderKey> keys, std::size_t limit) {
    if (keys.size() <= limit) return keys;
    std::vector<HolderId> chosen(keys.size());
    std::iota(chosen.begin(), chosen.end(), kWholeHeap);
    std::stable_sort(chosen.begin(), chosen.end(),
                     [&](HolderId a, HolderId b) { return keys[a].weight > keys[b].weight; });
    chosen.resize(limit);
    std::sort(chosen.begin(), chosen.end());

    std::vector<HolderId> new_ids(keys.size(), kWholeHeap);
    std::vector<HolderKey> kept;
    for (const HolderId id : chosen) {
        new_ids[id] = static_cast<HolderId>(kept.size());
        kept.push_back({new_ids[keys[id].parent], std::move(keys[id].step), keys[id].weight});
    }
    return kept;
}

}  // namespace

std::string step_name(const Step& step) {
    switch (step.kind) {
    case StepKind::Heap: return "the heap";
    case StepKind::BlockedThread: return step.name + " (blocked)";
    case StepKind::Caf: return "CAF " + step.name;
    case StepKind::Global: return "global " + step.name;
    case StepKind::ThreadLocal: return "thread-local " + step.name;
    case StepKind::Remote: return "held for " + step.name;
    case StepKind::Shared: return "shared by " + step.name;
    case StepKind::Unreachable: return "unreachable";
    case StepKind::Frame: return "frame of " + step.name;
    case StepKind::Thunk: return "thunk of " + step.name;
    case StepKind::Function: return "closure of " + step.name;
    case StepKind::Buffer: return "array kept by slices of " + step.name;
    case StepKind::Thread:
    case StepKind::Runtime:
    case StepKind::Data:
    case StepKind::Mutable: break;
    }
    return step.name;
}

std::vector<HolderKey> holder_keys(const Retention& retention, std::size_t limit) {
    std::vector<HolderKey> keys;
    keys.reserve(retention.size());
    for (const auto& holder : retention) keys.push_back({holder.parent, holder.step, holder.retained_bytes});
    return heaviest_holders(canonical_holders(std::move(keys), std::plus<>()), limit);
}

std::vector<HolderKey> merge(std::vector<HolderKey> a, const std::vector<HolderKey>& b, std::size_t limit) {
    const auto offset = static_cast<HolderId>(a.size());
    for (const HolderKey& key : b) a.push_back({offset + key.parent, key.step, key.weight});
    const auto larger = [](std::uint64_t x, std::uint64_t y) { return std::max(x, y); };
    return heaviest_holders(canonical_holders(std::move(a), larger), limit);
}

Retention laid_out(const Retention& retention, std::span<const HolderKey> keys) {
    Retention placed;
    placed.reserve(keys.size());
    for (const HolderKey& key : keys) placed.push_back({key.parent, key.step});
    if (placed.empty()) return placed;

    std::vector<HolderId> places(retention.size(), kWholeHeap);
    std::vector<bool> has_key(retention.size(), true);
    for (HolderId id = 0; id < retention.size(); ++id) {
        const auto& holder = retention[id];
        if (id != kWholeHeap) {
            const auto wanted = std::tie(std::as_const(places[holder.parent]), holder.step);
            const auto found = std::partition_point(keys.begin() + 1, keys.end(),
                                                    [&](const HolderKey& key) { return identity_of(key) < wanted; });
            has_key[id] = has_key[holder.parent] && found != keys.end() && identity_of(*found) == wanted;
            places[id] = has_key[id] ? static_cast<HolderId>(found - keys.begin()) : places[holder.parent];
        }
        auto& place = placed[places[id]];
        place.own_bytes += holder.own_bytes;
        if (!has_key[id]) continue;
        place.retained_bytes += holder.retained_bytes;
        place.objects += holder.objects;
        place.longest_chain = std::max(place.longest_chain, holder.longest_chain);
    }
    return placed;
}

Retention bounded(const Retention& retention, std::size_t limit) {
    return laid_out(retention, holder_keys(retention, limit));
}

}  // namespace mc::census
