// From what each rank testified to one incident, in which ranks that are alike stand together.
#pragma once

#include <span>

#include "census/incident/messages.hpp"
#include "census/incident/naming.hpp"

namespace mc::census {

// MPI gives errors to the peers of a rank that has died. So beside a failure of any other kind, they count as none.
void excuse_bystanders(std::span<Testimony> testimonies);

// The testimonies are in order of rank.
Incident fold_testimonies(const Alarm& alarm, std::span<const Testimony> testimonies, Symboliser* symboliser);

}  // namespace mc::census
