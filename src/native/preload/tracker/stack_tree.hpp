// The shared state's tree of call stacks, and the bytes that each holds.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "native/preload/tracker/clock.hpp"
#include "native/preload/tracker/pages.hpp"
#include "native/protocol/shared_state.hpp"

namespace mc::native {

class StackTree {
public:
    // Says whether there was room.
    bool open(SharedState& shared) {
        shared_ = &shared;
        shared.node_count = 1;
        index_ = map_table<std::uint32_t>(2 * std::size_t{shared.settings.node_limit});
        return !index_.empty();
    }

    // A stack that was met lately is known by a 64-bit digest, which saves a search for each frame.
    std::uint32_t node_of(std::span<const Place> stack) {
        std::uint64_t digest = 1;
        for (const Place place : stack) digest = std::rotl((digest ^ place.bits()) * kHashFactor, 29);
        Recent& recent = recent_[digest % recent_.size()];
        if (recent.digest != digest) recent = {digest, find_or_add(stack)};
        return recent.node;
    }

    void count(std::uint32_t node, std::uint64_t bytes, std::uint64_t allocations) {
        shared_->nodes[node].allocated_bytes += bytes;
        shared_->nodes[node].allocations += allocations;
    }

    void credit(std::uint32_t node, std::uint64_t bytes) {
        about_to_change(node).live_bytes += bytes;
        shared_->live_bytes += bytes;
        if (shared_->live_bytes <= shared_->peak_bytes) return;
        shared_->peak_bytes = shared_->live_bytes;
        ++shared_->peak_number;
        shared_->peak_time_ns = monotonic_time_ns();
    }

    void debit(std::uint32_t node, std::uint64_t bytes) {
        about_to_change(node).live_bytes -= bytes;
        shared_->live_bytes -= bytes;
    }

private:
    static constexpr std::uint32_t kFull = UINT32_MAX;
    static constexpr std::uint64_t kHashFactor = 0x9E3779B97F4A7C15;

    struct Recent {
        std::uint64_t digest;
        std::uint32_t node;
    };

    // The last eighth of the nodes is for stacks cut down to their innermost frames, so that in a program with
    // endlessly many stacks a new one still says who allocated.
    std::uint32_t find_or_add(std::span<const Place> stack) {
        constexpr std::size_t kFramesOfCutStack = 3;
        const std::uint32_t limit = shared_->settings.node_limit;
        if (const std::uint32_t node = descend(0, stack, limit - limit / 8); node != kFull) [[likely]]
            return node;
        const std::uint32_t omitted = child(0, Place::omitted(), limit);
        const std::uint32_t node = descend(omitted, stack.first(std::min(stack.size(), kFramesOfCutStack)), limit);
        return node != kFull ? node : omitted;
    }

    // See Note [The true peak].
    Node& about_to_change(std::uint32_t id) {
        Node& node = shared_->nodes[id];
        node.saved_bytes = node.bytes_at(shared_->peak_number);
        node.saved_for_peak = shared_->peak_number;
        ++shared_->changes;
        return node;
    }

    std::uint32_t descend(std::uint32_t node, std::span<const Place> stack, std::uint32_t limit) {
        for (auto place = stack.rbegin(); place != stack.rend() && node != kFull; ++place)
            node = child(node, *place, limit);
        return node;
    }

    std::uint32_t child(std::uint32_t parent, Place place, std::uint32_t limit) {
        for (std::size_t probe = (place.bits() + (std::uint64_t{parent} << 20)) * kHashFactor >> 40;; ++probe) {
            std::uint32_t& id = index_[probe & (index_.size() - 1)];
            if (id == 0) [[unlikely]]
                return add_child(id, parent, place, limit);
            if (shared_->nodes[id].parent == parent && shared_->nodes[id].place == place) return id;
        }
    }

    [[gnu::cold]] std::uint32_t add_child(std::uint32_t& id, std::uint32_t parent, Place place, std::uint32_t limit) {
        if (shared_->node_count >= limit) return kFull;
        id = shared_->node_count;
        shared_->nodes[id].place = place;
        shared_->nodes[id].parent = parent;
        ++shared_->node_count;
        return id;
    }

    SharedState* shared_ = nullptr;
    std::span<std::uint32_t> index_;  // Of the nodes, by parent and place. Its size is a power of two.
    std::array<Recent, 1024> recent_{};
};

}  // namespace mc::native
