// The weak pointers that are still alive.
#pragma once

#include <concepts>
#include <vector>

#include "rts/closure/objects.hpp"

namespace mc::rts {

class Collector;

class WeakPointers {
public:
    void add(Weak& weak) { young_.push_back(Ref::unlifted(&weak)); }

    void for_each(std::invocable<Weak&> auto&& visit) const {
        for (const Ref weak : old_) visit(*weak.get<Weak>());
        for (const Ref weak : young_) visit(*weak.get<Weak>());
    }

    // The three steps of a collection. `keep_those_with_live_keys` may be repeated when more has been found alive.
    void begin(const Collector& collector);
    void keep_those_with_live_keys(Collector& collector);
    // Gives the finalizers to run.
    std::vector<Ref> kill_the_rest(Collector& collector);

private:
    std::vector<Ref> young_;  // It, or something that it points to, may be young.
    std::vector<Ref> old_;
    std::vector<Ref> undecided_;
};

}  // namespace mc::rts
