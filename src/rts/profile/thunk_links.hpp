// The thunks that form chains. Dominators do not show a chain whose links are shared, and cannot tell one from a lazy
// list, in which thunks and cells alternate.
#pragma once

#include <cstddef>
#include <set>
#include <utility>

#include "rts/machine/machine.hpp"

namespace mc::rts {

// By descriptor and birth stack.
using ChainedThunks = std::set<std::pair<std::size_t, StackId>>;

// Just after a major collection. Three in four of each kind lead, through thunks and boxes alone, to another of that
// kind.
ChainedThunks find_chained_thunks(const Machine& machine);

}  // namespace mc::rts
