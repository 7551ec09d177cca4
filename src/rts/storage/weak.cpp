#include "rts/storage/weak.hpp"

#include <algorithm>
#include <utility>

#include "rts/storage/collector.hpp"

namespace mc::rts {

void WeakPointers::begin(const Collector& collector) {
    if (collector.is_major()) undecided_ = std::exchange(old_, {});
    undecided_.insert(undecided_.end(), young_.begin(), young_.end());
    young_.clear();
    std::erase_if(undecided_, [](Ref weak) { return !Collector::latest(weak).get<Weak>()->key; });
}

void WeakPointers::keep_those_with_live_keys(Collector& collector) {
    const auto keep_if_key_lives = [&](Ref ref) {
        if (!collector.is_alive(Collector::latest(ref).get<Weak>()->key)) return false;
        bool is_young = collector.keep(ref);
        Weak& weak = *ref.get<Weak>();
        for (Ref* slot : {&weak.key, &weak.value, &weak.finalizer}) {
            if (*slot) is_young |= collector.keep(*slot);
        }
        (is_young ? young_ : old_).push_back(ref);
        collector.drain();
        return true;
    };
    // One's value may be another's key, made before it or after, so the passes go in each direction by turns.
    bool is_reversed = false;
    while (std::erase_if(undecided_, keep_if_key_lives) != 0) {
        std::ranges::reverse(undecided_);
        is_reversed = !is_reversed;
    }
    if (is_reversed) std::ranges::reverse(undecided_);
}

std::vector<Ref> WeakPointers::kill_the_rest(Collector& collector) {
    std::vector<Ref> finalizers;
    for (const Ref ref : std::exchange(undecided_, {})) {
        Weak& weak = *Collector::latest(ref).get<Weak>();
        if (weak.finalizer) finalizers.push_back(weak.finalizer);
        weak.key = weak.value = weak.finalizer = Ref{};
    }
    for (Ref& finalizer : finalizers) collector.keep(finalizer);
    collector.drain();
    return finalizers;
}

}  // namespace mc::rts
