// The tree of cost-centre stacks, with what each has cost.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bytecode/image.hpp"
#include "rts/closure/closure.hpp"
#include "rts/memory/mapping.hpp"

namespace mc::rts {

// Costs are individual, not inherited.
struct StackNode {
    std::atomic<std::uint32_t> ticks;  // Added to by the timer's thread.
    std::uint32_t cost_centre;         // Into Image::cost_centres; bytecode::kNone for MAIN.
    StackId parent;                    // Less than the node's own id, except that MAIN is its own parent.
    bool was_cut;                      // A recursive call has cut this frame off, so it inherits less than it caused.
    std::uint16_t line;                // How far it is past the node of its stack's first line. See Note [Lines].
};

// What pushing one cost centre last did to a stack with these low bits.
struct PushCache {
    static constexpr std::uint32_t kPerCostCentre = 64;

    StackId from = static_cast<StackId>(UINT32_MAX);
    StackId to = StackId::Main;
};

// Ids are dense. MAIN is first, then come its children for the CAF cost centres, then all that hold a user's.
class CostCentreStacks {
public:
    // Past this many nodes, a cost centre that would need a new stack is pushed on MAIN instead, so totals stay exact.
    static constexpr std::size_t kMaxStacks = std::size_t{1} << 22U;

    // The cost centres must outlive it.
    explicit CostCentreStacks(std::span<const bytecode::CostCentre> cost_centres);

    std::span<const StackNode> nodes() const { return {nodes_, count_}; }
    StackNode& operator[](StackId stack) { return nodes_[static_cast<std::size_t>(stack)]; }
    const StackNode& operator[](StackId stack) const { return nodes_[static_cast<std::size_t>(stack)]; }

    // These tables are in one mapping, so that generated code reaches an item in one instruction, from one register.
    std::uint64_t& entries(StackId stack) const { return entries_[static_cast<std::size_t>(stack)]; }
    std::uint64_t& allocated_words(StackId stack) const { return allocated_words_[static_cast<std::size_t>(stack)]; }
    PushCache* push_caches(std::uint32_t cost_centre) const {
        return push_caches_ + std::size_t{cost_centre} * PushCache::kPerCostCentre;
    }

    StackId first_user_stack() const { return first_user_stack_; }
    bool has_user_cost_centre(StackId stack) const { return stack >= first_user_stack_; }

    // The node that stands for the stack itself. Only these are parents, and have entries.
    StackId without_line(StackId stack) const {
        return static_cast<StackId>(static_cast<std::uint32_t>(stack) - (*this)[stack].line);
    }
    static StackId with_line(StackId stack, std::uint32_t line) {
        return static_cast<StackId>(static_cast<std::uint32_t>(stack) + line);
    }
    // Numbers the stacks densely, in the order of their nodes.
    std::uint32_t ordinal(StackId stack) const { return ordinals_[static_cast<std::size_t>(stack)]; }

    // MAIN and this CAF cost centre.
    StackId root(std::uint32_t cost_centre) const { return roots_[cost_centre]; }

    // The stack with this cost centre on top: a longer one or, if it is on the stack already, a shorter one.
    StackId push(StackId stack, std::uint32_t cost_centre) {
        const Edge& edge = edges_[slot_of(stack, cost_centre)];
        return edge.from == stack && edge.cost_centre == cost_centre ? edge.to : push_slowly(stack, cost_centre);
    }

    std::uint64_t allocated_bytes() const;

private:
    struct Edge {
        StackId from = StackId::Main;
        std::uint32_t cost_centre = bytecode::kNone;
        StackId to = StackId::Main;
    };

    std::size_t slot_of(StackId stack, std::uint32_t cost_centre) const {
        constexpr Word kGoldenRatio = 0x9E3779B97F4A7C15;
        return ((static_cast<Word>(stack) << 32U | cost_centre) * kGoldenRatio) >> hash_shift_;
    }
    StackId push_slowly(StackId stack, std::uint32_t cost_centre);
    StackId destination(StackId stack, std::uint32_t cost_centre);
    StackId add_node(StackId parent, std::uint32_t cost_centre);
    Edge& find_edge(StackId stack, std::uint32_t cost_centre);
    void grow_edges();

    Mapping memory_;  // Nodes never move, because the timer's thread writes to them.
    StackNode* nodes_;
    Mapping table_memory_;
    std::uint64_t* entries_;
    std::uint64_t* allocated_words_;
    PushCache* push_caches_;
    StackId first_user_stack_ = StackId::Main;
    unsigned hash_shift_;
    std::vector<Edge> edges_;  // Open addressing, at most a quarter full.
    std::size_t edge_count_ = 0;
    std::size_t count_ = 0;
    std::vector<StackId> roots_;
    std::span<const bytecode::CostCentre> cost_centres_;
    std::vector<std::uint32_t> ordinals_;
};

}  // namespace mc::rts
