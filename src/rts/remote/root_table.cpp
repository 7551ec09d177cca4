#include "rts/remote/root_table.hpp"

#include <algorithm>
#include <numeric>

#include "rts/storage/collector.hpp"

namespace mc::rts::remote {

RootTable::Slot RootTable::add(Ref ref) {
    if (free_.empty()) {
        free_.push_back(static_cast<Slot>(entries_.size()));
        entries_.emplace_back();
    }
    const Slot slot = free_.back();
    free_.pop_back();
    entries_[slot].ref = ref;
    if (!std::exchange(entries_[slot].is_listed_young, true)) young_.push_back(slot);
    return slot;
}

void RootTable::remove(Slot slot) {
    entries_[slot].ref = Ref{};
    free_.push_back(slot);
}

void RootTable::keep(Collector& collector) {
    if (collector.is_major()) {
        young_.resize(entries_.size());
        std::iota(young_.begin(), young_.end(), 0);
    }
    std::erase_if(young_, [&](Slot slot) {
        Entry& entry = entries_[slot];
        entry.is_listed_young = entry.ref && collector.keep(entry.ref);
        return !entry.is_listed_young;
    });
}

}  // namespace mc::rts::remote
