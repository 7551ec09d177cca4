// What little the hooks need to know of an MPI's binary interface.
#pragma once

#include <optional>

#include "native/preload/loader/loaded_module.hpp"

namespace mc::native {

struct WorldPosition {
    int rank = 0;
    int size = 0;
};

// Once MPI_Init has returned. Nothing for an MPI whose handle for MPI_COMM_WORLD is not known.
std::optional<WorldPosition> world_position(const LoadedModule& mpi);

}  // namespace mc::native
