#include "native/monitor/object_claims.hpp"

namespace mc::native {

ObjectClaims::ObjectClaims(const ObjectGraph& graph, const std::vector<bool>& is_barred)
    : graph_(graph), claims_(graph.size()) {
    for (BlockId block = 0; block < graph.size(); ++block) claims_[block].is_barred = is_barred[block];
}

void ObjectClaims::claim(Group group, BlockId holder, Reference reference) {
    if (!is_free(reference.target)) return;
    claims_[reference.target] = {group, holder, reference.name, reference.hold, is_uncertain_};
    order_.push_back(reference.target);
}

// Breadth first, so that a block has the name of its shortest path.
void ObjectClaims::spread() {
    for (; spread_count_ < order_.size(); ++spread_count_) {
        const BlockId holder = order_[spread_count_];
        for (const Reference reference : graph_.references_of(holder)) {
            if (reference.hold == Hold::Faint) continue;
            if (reference.hold != Hold::Possible || is_uncertain_) {
                claim(claims_[holder].group, holder, reference);
            } else if (is_free(reference.target)) {
                put_off_.emplace_back(holder, reference);
            }
        }
    }
}

void ObjectClaims::add_group(const RootGroup& targets) {
    ++last_group_;
    for (const NamedTarget& target : targets) {
        claim(last_group_, kNoBlock, {target.block, target.name, Hold::Certain});
        if (claims_[target.block].group == last_group_) root_targets_.push_back(target);
    }
    spread();
}

void ObjectClaims::reserve(const std::vector<BlockId>& blocks) {
    for (const BlockId block : blocks) claims_[block].group = kReserved;
}

void ObjectClaims::add_reserved(const census::Step& root, const std::vector<BlockId>& blocks) {
    RootGroup targets;
    for (const BlockId block : blocks) {
        claims_[block].group = kUnclaimed;
        targets.push_back({root, block});
    }
    add_group(targets);
}

void ObjectClaims::follow_possible_references() {
    is_uncertain_ = true;
    for (const auto& [holder, reference] : put_off_) add_if_unclaimed(holder, reference);
    put_off_ = {};
}

void ObjectClaims::add_if_unclaimed(const NamedTarget& target) {
    if (is_free(target.block)) add_group({target});
}

void ObjectClaims::add_if_unclaimed(BlockId holder, Reference reference) {
    claim(claims_[holder].group, holder, reference);
    spread();
}

}  // namespace mc::native
