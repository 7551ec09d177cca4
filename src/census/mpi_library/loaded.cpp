#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <vector>

#include "census/mpi_library/forwarding.hpp"
#include "census/mpi_library/mpi_library.hpp"
#include "mpl/launcher.hpp"
#include "mpl/proc_files.hpp"

namespace mc::census {
namespace {

constexpr const char* kLibraryVariable = "MPICENSUS_MPI_LIBRARY";

// The launcher's own comes first: it is sure to speak the launcher's protocol, and may be on no search path.
std::vector<std::string> candidate_libraries() {
    if (const char* const chosen = std::getenv(kLibraryVariable); chosen != nullptr && *chosen != '\0') return {chosen};
    const std::filesystem::path launcher = mpl::executable_of(mpl::this_launch().parent);
    std::vector<std::string> candidates;
    for (const char* const folder : {"lib", "lib64"}) {
        const std::filesystem::path own = launcher.parent_path().parent_path() / folder / kMpichLibraries[0];
        if (std::error_code unreadable; own.is_absolute() && exists(own, unreadable)) candidates.push_back(own);
    }
    candidates.insert(candidates.end(), kMpichLibraries.begin(), kMpichLibraries.end());
    return candidates;
}

}  // namespace

std::optional<Problem> load_mpi() {
    std::string reasons;
    for (const std::string& file : candidate_libraries()) {
        void* const library = dlopen(file.c_str(), RTLD_LAZY | RTLD_GLOBAL);
        if (forward_mpi_to(library)) return std::nullopt;
        reasons += "\n  " + (library == nullptr ? std::string(dlerror()) : file + " does not have MPICH's ABI");
        if (library != nullptr) dlclose(library);
    }
    return Problem{
        std::string("several ranks need an MPI library of MPICH's ABI; put its folder in LD_LIBRARY_PATH, ") +
        "or its path in " + kLibraryVariable + reasons};
}

bool is_our_mpi(const std::string& path) {
    const std::string file = std::filesystem::path(path).filename();
    return std::ranges::any_of(kMpichLibraries, [&](const char* name) { return file.starts_with(name); });
}

}  // namespace mc::census
