// Keys and rosters as Boost archives. An archive does not detect damage and depends on the build, so it is never
// stored.
#pragma once

#include <string>

#include "census/profile/keys.hpp"
#include "census/profile/roster.hpp"

namespace mc::census {

std::string to_wire(const Keys& keys);
std::string to_wire(const Roster& roster);  // Without its totals.

Keys keys_from_wire(const std::string& bytes);
Roster roster_from_wire(const std::string& bytes);

}  // namespace mc::census
