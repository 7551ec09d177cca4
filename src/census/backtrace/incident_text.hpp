// An incident as people read it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "census/profile/incident.hpp"

namespace mc::census {

// The cause and the failing stacks, the waits, the tree of the other ranks and the thread dumps. Ends with a newline.
// With `is_brief` each part is cut to what suits a batch log, and says how much was left out.
std::string incident_text(const Incident& incident, bool is_brief = false);

// As in `main (solver.c:12)`.
std::string call_text(const Frame& frame);

// The user's line of a named stack and the call of its function, as in `relax (solver.c:9), called from main
// (solver.c:30)`. See Note [The user's line]. Empty if the stack is.
std::string place_text(const Backtrace& stack, std::string_view metric, std::span<const std::string> skipped = {});

// What a profile with these `partial_ranks` lacks, as a phrase. Empty if there are none.
std::string lack_text(const std::vector<Rank>& partial_ranks);

}  // namespace mc::census
