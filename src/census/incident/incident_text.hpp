// An incident as people read it.
#pragma once

#include <string>

#include "census/incident/incident.hpp"

namespace mc::census {

// The cause and the failing stacks, then the tree of the other ranks, then the thread dumps. Ends with a newline.
std::string incident_text(const Incident& incident);

}  // namespace mc::census
