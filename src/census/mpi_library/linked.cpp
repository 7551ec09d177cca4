#include <dlfcn.h>

#include <filesystem>

#include "census/mpi_library/mpi_library.hpp"

namespace mc::census {

std::optional<Problem> load_mpi() { return std::nullopt; }

bool is_our_mpi(const std::string& path) {
    Dl_info ours{};
    std::error_code absent;
    return ::dladdr(::dlsym(RTLD_DEFAULT, "PMPI_Comm_rank"), &ours) != 0 &&
           std::filesystem::equivalent(path, ours.dli_fname, absent);
}

}  // namespace mc::census
