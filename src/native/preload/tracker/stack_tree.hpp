// The shared state's tree of call stacks, and the bytes that each holds.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "native/preload/tracker/clock.hpp"
#include "native/preload/tracker/pages.hpp"
#include "native/preload/tracker/shared_tables.hpp"

namespace mc::native {

class StackTree {
public:
    // Says whether there was room.
    bool open(SharedState& shared) {
        shared_ = &shared;
        nodes_.open(shared.nodes);
        shared.nodes.count = 1;
        phase_ = shared.phases.all.data();
        return grow_index();
    }

    // A stack that was met lately is known by a 64-bit digest, which saves a search for each frame.
    std::uint32_t node_of(std::span<const Place> stack) {
        std::uint64_t digest = 1;
        for (const Place place : stack) digest = std::rotl((digest ^ place.bits()) * kHashFactor, 29);
        Recent& recent = recent_[digest % recent_.size()];
        if (recent.digest != digest) recent = {digest, find_or_add(stack)};
        return recent.node;
    }

    const Node& operator[](std::uint32_t node) const { return nodes_[node]; }

    void count(std::uint32_t node, std::uint64_t bytes, std::uint64_t allocations) {
        nodes_[node].allocated_bytes += bytes;
        nodes_[node].allocations += allocations;
        phase_->allocated_bytes += bytes;
        phase_->allocations += allocations;
    }

    void enter(Phase& phase) {
        phase_ = &phase;
        note_phase_peak();
    }

    // A sample that comes while the timing series is at its peak belongs to that peak.
    void credit(std::uint32_t node, Weight weight) {
        about_to_change(node).live_bytes += weight.bytes;
        shared_->live_bytes += weight.bytes;
        timing_bytes_ += weight.timing_bytes;
        note_phase_peak();
        const bool extends_peak = timing_bytes_ == timing_peak_bytes_ && weight.timing_bytes == 0 && weight.bytes > 0;
        if (timing_bytes_ <= timing_peak_bytes_ && !extends_peak) return;
        take_peak();
    }

    // Of moments with the same total, this one is to be the peak, if that total is the highest.
    void prefer_as_peak() {
        if (timing_bytes_ == timing_peak_bytes_) take_peak();
    }

    void debit(std::uint32_t node, Weight weight) {
        about_to_change(node).live_bytes -= weight.bytes;
        shared_->live_bytes -= weight.bytes;
        timing_bytes_ -= weight.timing_bytes;
    }

private:
    static constexpr std::uint32_t kFull = UINT32_MAX;
    static constexpr std::uint64_t kHashFactor = 0x9E3779B97F4A7C15;
    static constexpr std::uint64_t kLeastTimedGrowthBytes = 4096;

    struct TimedPeak {
        std::uint64_t bytes;
        std::uint64_t tick_ns;
    };

    struct Recent {
        std::uint64_t digest;
        std::uint32_t node;
    };

    void take_peak() {
        timing_peak_bytes_ = timing_bytes_;
        shared_->peak_bytes = shared_->live_bytes;
        ++shared_->peak_number;
        // Under --exact each block of a growing heap is a peak, and the exact clock would take a sixth of the time.
        const std::uint64_t tick_ns = coarse_time_ns();
        if (timing_bytes_ < timed_peak_.bytes + kLeastTimedGrowthBytes && tick_ns == timed_peak_.tick_ns) return;
        timed_peak_ = {timing_bytes_, tick_ns};
        shared_->peak_time_ns = monotonic_time_ns();
    }

    void note_phase_peak() {
        if (timing_bytes_ < phase_->timing_bytes) return;
        phase_->timing_bytes = timing_bytes_;
        phase_->live_bytes = shared_->live_bytes;
    }

    // Once the table can grow no more, its last eighth is for stacks cut down to their innermost frames, so that in a
    // program with endlessly many stacks a new one still says who allocated.
    [[gnu::noinline]] std::uint32_t find_or_add(std::span<const Place> stack) {
        constexpr std::size_t kFramesOfCutStack = 3;
        const auto limit_for_whole_stacks = [&] { return nodes_.capacity() - nodes_.capacity() / 8; };
        if (shared_->nodes.count + stack.size() > limit_for_whole_stacks() && nodes_.can_grow() && grow_index())
            reaches(nodes_, TableName::Nodes, nodes_.capacity());
        if (const std::uint32_t node = descend(0, stack, limit_for_whole_stacks()); node != kFull) [[likely]]
            return node;
        const std::uint32_t omitted = child(0, Place::omitted(), nodes_.capacity());
        const std::uint32_t node =
            descend(omitted, stack.first(std::min(stack.size(), kFramesOfCutStack)), nodes_.capacity());
        return node != kFull ? node : omitted;
    }

    // Makes it large enough for the table's next size.
    [[gnu::cold]] bool grow_index() {
        const std::size_t size = std::size_t{4} * nodes_.capacity();
        if (index_.size() == size) return true;
        const std::span<std::uint32_t> larger = map_table<std::uint32_t>(size);
        if (larger.empty()) return false;
        unmap_table(std::exchange(index_, larger));
        shared_->tables.stack_index = extent_of(index_);
        for (std::uint32_t id = 1; id < shared_->nodes.count; ++id) entry_for(nodes_[id].parent, nodes_[id].place) = id;
        return true;
    }

    // See Note [The true peak].
    Node& about_to_change(std::uint32_t id) {
        Node& node = nodes_[id];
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

    // It is 0 if there is no such node.
    std::uint32_t& entry_for(std::uint32_t parent, Place place) {
        for (std::size_t probe = (place.bits() + (std::uint64_t{parent} << 20)) * kHashFactor >> 40;; ++probe) {
            std::uint32_t& id = index_[probe & (index_.size() - 1)];
            if (id == 0 || (nodes_[id].parent == parent && nodes_[id].place == place)) return id;
        }
    }

    std::uint32_t child(std::uint32_t parent, Place place, std::uint32_t limit) {
        std::uint32_t& id = entry_for(parent, place);
        if (id != 0) [[likely]]
            return id;
        if (shared_->nodes.count >= limit) return kFull;
        id = shared_->nodes.count;
        nodes_[id].place = place;
        nodes_[id].parent = parent;
        ++shared_->nodes.count;
        return id;
    }

    SharedState* shared_ = nullptr;
    Phase* phase_ = nullptr;
    TableView<NodeTable> nodes_;
    std::span<std::uint32_t> index_;  // Of the nodes, by parent and place. Its size is a power of two.
    std::array<Recent, 1024> recent_{};
    std::uint64_t timing_bytes_ = 0;  // See Note [The moment of the peak].
    std::uint64_t timing_peak_bytes_ = 0;
    TimedPeak timed_peak_{};
};

}  // namespace mc::native
