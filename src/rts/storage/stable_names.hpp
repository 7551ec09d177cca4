// Numbers that stay with objects as they move. They keep nothing alive.
#pragma once

#include <unordered_map>

#include "rts/closure/objects.hpp"

namespace mc::rts {

class Collector;

class StableNames {
public:
    // No number is used twice.
    Word number_of(Ref object);

    // Once the collector has kept all that lives.
    void sweep(Collector& collector);

private:
    struct Entry {
        Ref object;
        Word number;
    };

    std::unordered_map<const Closure*, Entry> entries_;
    Word count_ = 0;
};

}  // namespace mc::rts
