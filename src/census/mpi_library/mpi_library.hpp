// The MPI library that our own calls go to.
#pragma once

#include <optional>
#include <string>

#include "census/result.hpp"

namespace mc::census {

// Before any call of MPI's. It does not initialise it, and may be called again.
std::optional<Problem> load_mpi();

// Whether the relay can work with the file, in a program that has loaded it.
bool is_our_mpi(const std::string& path);

}  // namespace mc::census
