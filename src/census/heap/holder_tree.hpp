// Groups the objects of a dominator tree, as they are met from the top down. See Note [Holders].
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "census/profile/retention.hpp"

namespace mc::census {

// Where an object was put, which is all that the objects below it need to know.
struct Placing {
    HolderId holder = kWholeHeap;
    HolderId repeated = kWholeHeap;  // The holder that the path last came back to,
    std::uint32_t repeats = 0;       // and how many of its objects the path has had since it came back to another.
};

class HolderTree {
public:
    using Describe = std::function<Step(std::size_t shape, StackId birth)>;

    // Past either of these, an object that would need a new holder joins that of its dominator.
    static constexpr std::size_t kMaxHolders = 50'000;
    static constexpr std::uint32_t kMaxDepth = 64;

    explicit HolderTree(Describe describe);

    Placing add_root(HolderId parent, const Step& step, std::uint64_t bytes = 0, std::uint64_t count = 0);

    Placing add_object(Placing dominator, std::size_t shape, StackId birth, std::uint64_t bytes) {
        const std::uint64_t kind = std::uint64_t{shape} << 32 | birth;
        Move& move = recent_moves_[(kind * kHashFactor + dominator.holder) * kHashFactor >> (64 - kRecentMoveBits)];
        if (move.from != dominator.holder || move.kind != kind)
            move = {kind, dominator.holder, destination(dominator.holder, step_id(kind))};

        Group& group = groups_[move.to];
        group.own_bytes += bytes;
        ++group.objects;
        if (move.to > dominator.holder) return {move.to, dominator.repeated, dominator.repeats};
        const std::uint32_t repeats = dominator.repeated == move.to ? dominator.repeats + 1 : 2;
        group.longest_chain = std::max(group.longest_chain, repeats);
        if (move.to != dominator.holder) note_lap(dominator.holder, move.to, repeats - 1);
        return {move.to, move.to, repeats};
    }

    // Holders that retain nothing are left out.
    Retention retention() const;

private:
    using StepId = std::uint32_t;

    static constexpr std::uint64_t kHashFactor = 0x9E3779B97F4A7C15;
    static constexpr unsigned kRecentMoveBits = 10;

    struct Group {
        HolderId parent = kWholeHeap;
        StepId step = 0;
        std::uint32_t depth = 0;
        std::uint32_t longest_chain = 1;
        std::uint64_t own_bytes = 0;
        std::uint64_t objects = 0;
    };

    struct Move {
        std::uint64_t kind = 0;  // A shape and a birth stack.
        HolderId from = UINT32_MAX;
        HolderId to = kWholeHeap;
    };

    StepId intern(const Step& step);
    StepId step_id(std::uint64_t kind);
    HolderId child(HolderId parent, StepId step);
    HolderId destination(HolderId from, StepId step);
    void note_lap(HolderId last, HolderId first, std::uint32_t laps);

    Describe describe_;
    std::vector<Group> groups_;
    std::map<Step, StepId> step_ids_;
    std::vector<const Step*> steps_;
    std::unordered_map<std::uint64_t, StepId> step_of_kind_;
    std::unordered_map<std::uint64_t, HolderId> children_;  // By parent and step.
    std::vector<Move> recent_moves_;                        // Most objects repeat a move that was just made.
};

}  // namespace mc::census
