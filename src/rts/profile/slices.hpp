// The arrays that only small slices of a ByteString, a Text or a Vector keep alive.
#pragma once

#include <unordered_map>

#include "rts/machine/machine.hpp"

namespace mc::rts {

// For each, the birth stack of one of its slices.
using SlicedArrays = std::unordered_map<const Closure*, StackId>;

inline bool can_be_sliced(const Closure& closure) {
    return closure.is(Kind::ByteArray) || closure.is(Kind::FrozenArray);
}

// Just after a major collection. Nothing but slices points to these, and together they use less than a quarter.
SlicedArrays find_sliced_arrays(const Machine& machine);

}  // namespace mc::rts
