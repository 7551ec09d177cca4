// Which of a Python program's names holds each block, and by what path. See Note [Tiers of roots].
#pragma once

#include <cstdint>
#include <vector>

#include "native/monitor/object_roots.hpp"

namespace mc::native {

class ObjectClaims {
public:
    using Group = std::uint32_t;
    static constexpr Group kUnclaimed = 0;

    // How a block was first reached.
    struct Claim {
        Group group = kUnclaimed;
        BlockId holder = kNoBlock;  // If there is none, a root holds it.
        NameId name = kNoName;
        Hold hold = Hold::Certain;
        bool is_uncertain = false;  // No path of certain references leads to it.
        bool is_barred = false;     // It is not for a name to claim.
    };

    ObjectClaims(const ObjectGraph& graph, const std::vector<bool>& is_barred);

    // By certain references. The others are put off until `follow_possible_references`.
    void add_group(const RootGroup& targets);

    // No group may claim these until `add_reserved` has given them theirs.
    void reserve(const std::vector<BlockId>& blocks);
    void add_reserved(const census::Step& root, const std::vector<BlockId>& blocks);

    void follow_possible_references();

    // These take only what is still unclaimed, with all that it leads to.
    void add_if_unclaimed(const NamedTarget& target);
    void add_if_unclaimed(BlockId holder, Reference reference);

    const Claim& operator[](BlockId block) const { return claims_[block]; }
    bool is_free(BlockId block) const { return claims_[block].group == kUnclaimed && !claims_[block].is_barred; }

    const std::vector<BlockId>& in_order() const { return order_; }  // Each after its holder.
    const std::vector<NamedTarget>& root_targets() const { return root_targets_; }

    // Whether a reference of a claimed block is one of those that hold its target.
    bool holds(BlockId holder, Reference reference) const {
        const Claim& target = claims_[reference.target];
        return target.group == claims_[holder].group && reference.hold != Hold::Faint &&
               (reference.hold != Hold::Possible || target.is_uncertain);
    }

private:
    static constexpr Group kReserved = UINT32_MAX;

    void claim(Group group, BlockId holder, Reference reference);
    void spread();

    const ObjectGraph& graph_;
    std::vector<Claim> claims_;
    std::vector<BlockId> order_;
    std::size_t spread_count_ = 0;  // Of `order_`.
    Group last_group_ = kUnclaimed;
    bool is_uncertain_ = false;
    std::vector<std::pair<BlockId, Reference>> put_off_;
    std::vector<NamedTarget> root_targets_;
};

}  // namespace mc::native
