// Collectives with no MPI: for a job of one rank with no launcher, and for tests, where each rank is a thread.
#pragma once

#include <memory>
#include <vector>

#include "census/reduce/collectives.hpp"

namespace mc::census {

// One for each rank, in order.
std::vector<std::unique_ptr<Collectives>> in_process_collectives(std::size_t size);

}  // namespace mc::census
