// Collectives over MPI: first among the ranks of a node, then among the nodes.
#pragma once

#include <memory>

#include "census/reduce/collectives.hpp"

namespace mc::census {

// Initialises MPI; the destructor finalises it. At most once in a process.
std::unique_ptr<Collectives> mpi_collectives();

// For a program that starts and ends MPI itself. It first waits, asleep, for every rank.
std::unique_ptr<Collectives> borrowed_mpi_collectives();

}  // namespace mc::census
