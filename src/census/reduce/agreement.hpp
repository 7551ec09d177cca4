// Making every rank take the same way after a step that may have failed on some.
#pragma once

#include <optional>

#include "census/reduce/collectives.hpp"
#include "census/result.hpp"

namespace mc::census {

// Collective, and a barrier. If any rank has a problem, all get the same one: rank 0's, or else one that says whose it
// is.
std::optional<Problem> first_problem(Collectives& job, const std::optional<Problem>& mine);

}  // namespace mc::census
