// The labels of the retainer pass: one for each pair of a birth stack and a retainer set that has arisen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "census/heap/graph.hpp"

namespace mc::census {

// The objects that were born on one stack and have one retainer set.
struct Holding {
    StackId birth = kRootStack;
    std::vector<StackId> retainers;  // Rising. Empty stands for MANY: more than a set may have.
    std::uint64_t bytes = 0;

    auto operator<=>(const Holding&) const = default;
};

class HoldingLabels {
public:
    explicit HoldingLabels(std::size_t max_set_size);

    // The label of an object once `retainer` is known to hold it too; the same label if that changes nothing. A label
    // that is not borrowed stands for the empty set.
    Label with_retainer(Label label, StackId retainer) {
        Step& step = recent_steps_[(retainer * kHashFactor + label) * kHashFactor >> (32 - kRecentStepBits)];
        if (step.from != label || step.retainer != retainer) step = {label, retainer, take_step(label, retainer)};
        return step.to;
    }

    StackId birth(Label label) const {
        return (label & kBorrowedBit) != 0 ? entries_[label & ~kBorrowedBit].birth : label;
    }

    // For these two the label must be a borrowed one.
    const std::vector<StackId>& retainers(Label label) const { return *sets_[entries_[label & ~kBorrowedBit].set]; }
    void count(Label label, std::uint64_t bytes) { entries_[label & ~kBorrowedBit].bytes += bytes; }

    std::vector<Holding> counted() const;

private:
    using Set = std::vector<StackId>;
    using SetId = std::uint32_t;

    static constexpr std::uint32_t kHashFactor = 0x9E3779B1;
    static constexpr unsigned kRecentStepBits = 12;
    static constexpr SetId kMany = 0;

    struct Entry {
        StackId birth;
        SetId set;
        std::uint64_t bytes;
    };

    struct Step {
        Label from = UINT32_MAX;
        StackId retainer = kRootStack;
        Label to = 0;
    };

    Label take_step(Label label, StackId retainer);
    SetId intern(Set members);

    std::size_t max_set_size_;
    std::map<Set, SetId> set_ids_;
    std::vector<const Set*> sets_;
    std::vector<Entry> entries_;
    std::unordered_map<std::uint64_t, Label> labels_;  // By birth stack and set.
    std::vector<Step> recent_steps_;                   // Most pointers repeat a step that was just taken.
};

}  // namespace mc::census
