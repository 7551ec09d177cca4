#include "census/heap/holdings.hpp"

#include <algorithm>

namespace mc::census {

HoldingLabels::HoldingLabels(std::size_t max_set_size)
    : max_set_size_(max_set_size), recent_steps_(std::size_t{1} << kRecentStepBits) {
    intern({});  // kMany
}

Label HoldingLabels::take_step(Label label, StackId retainer) {
    Set members;
    if ((label & kBorrowedBit) != 0) {
        const SetId set = entries_[label & ~kBorrowedBit].set;
        if (set == kMany || std::binary_search(sets_[set]->begin(), sets_[set]->end(), retainer)) return label;
        members = *sets_[set];
    }
    members.insert(std::upper_bound(members.begin(), members.end(), retainer), retainer);
    const Entry entry{birth(label), members.size() > max_set_size_ ? kMany : intern(std::move(members)), 0};

    const auto [place, is_new] = labels_.try_emplace(std::uint64_t{entry.birth} << 32 | entry.set,
                                                     static_cast<Label>(entries_.size()) | kBorrowedBit);
    if (is_new) entries_.push_back(entry);
    return place->second;
}

HoldingLabels::SetId HoldingLabels::intern(Set members) {
    const auto [place, is_new] = set_ids_.try_emplace(std::move(members), static_cast<SetId>(sets_.size()));
    if (is_new) sets_.push_back(&place->first);
    return place->second;
}

std::vector<Holding> HoldingLabels::counted() const {
    std::vector<Holding> holdings;
    for (const Entry& entry : entries_)
        if (entry.bytes > 0) holdings.push_back({entry.birth, *sets_[entry.set], entry.bytes});
    return holdings;
}

}  // namespace mc::census
