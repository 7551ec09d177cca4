#include "native/preload/hooks/mpi_abi.hpp"

#include <cstdint>
#include <string_view>

#include "native/preload/loader/redirect.hpp"

namespace mc::native {
namespace {

using Handle = std::intptr_t;

// The values are those of each mpi.h. Open MPI's is the address of a variable, of which the program may have the copy
// that counts, so it is asked for by its number in Fortran.
std::optional<Handle> world_of(const LoadedModule& mpi) {
    constexpr Handle kStandardWorld = 0x101;
    constexpr Handle kMpichWorld = 0x44000000;
    if (std::string_view(mpi.map()->l_name).find("libmpi_abi.") != std::string_view::npos) return kStandardWorld;
    if (mpi.find("MPIR_Dup_fn") != nullptr) return kMpichWorld;
    void* const from_fortran = original_definition(mpi, "PMPI_Comm_f2c");
    if (mpi.find("ompi_mpi_comm_world") == nullptr || from_fortran == nullptr) return std::nullopt;
    return reinterpret_cast<Handle (*)(int)>(from_fortran)(0);
}

}  // namespace

std::optional<WorldPosition> world_position(const LoadedModule& mpi) {
    const std::optional<Handle> world = world_of(mpi);
    const auto ask = [&](const char* name, int& answer) {
        void* const function = original_definition(mpi, name);
        return world && function != nullptr && reinterpret_cast<int (*)(Handle, int*)>(function)(*world, &answer) == 0;
    };
    WorldPosition position;
    if (!ask("PMPI_Comm_rank", position.rank) || !ask("PMPI_Comm_size", position.size)) return std::nullopt;
    return position;
}

}  // namespace mc::native
