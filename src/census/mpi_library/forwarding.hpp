// Where MPI's functions lead in a build that links no MPI.
#pragma once

#include <array>

namespace mc::census {

// The name in MPICH's ABI, and Debian's.
inline constexpr std::array kMpichLibraries{"libmpi.so.12", "libmpich.so.12"};

// Takes a handle of `dlopen`'s, and says whether the library has MPICH's ABI. Until one has, calls go to the one of
// `kMpichLibraries` that the process has loaded, or fail.
bool forward_mpi_to(void* library);

}  // namespace mc::census
