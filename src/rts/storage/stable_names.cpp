#include "rts/storage/stable_names.hpp"

#include <utility>

#include "rts/storage/collector.hpp"

namespace mc::rts {

Word StableNames::number_of(Ref object) {
    while (!object.is_evaluated() && object->is(Kind::Indirection)) object = object.get<Indirection>()->target;
    const auto [entry, is_new] = entries_.try_emplace(object.get(), Entry{object, count_ + 1});
    if (is_new) ++count_;
    return entry->second.number;
}

// A thunk that has been evaluated gives its number to its value, unless that has one.
void StableNames::sweep(Collector& collector) {
    if (entries_.empty()) return;
    for (auto [address, entry] : std::exchange(entries_, {})) {
        if (!collector.is_alive(entry.object)) continue;
        const bool was_value = entry.object.is_evaluated();
        collector.keep(entry.object);
        if (was_value || !entries_.contains(entry.object.get())) entries_.insert_or_assign(entry.object.get(), entry);
    }
    collector.drain();
}

}  // namespace mc::rts
