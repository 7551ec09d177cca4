#include "native/monitor/roll_call.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "mpl/job.hpp"
#include "mpl/launcher.hpp"

namespace mc::native {
namespace {

std::string presence_name(int rank) {
    static const std::string job = mpl::job_name(mpl::this_launch(), mpl::launch_position().size).job;
    return "mpicensus/rank/" + std::to_string(::geteuid()) + "/" + job + "/" + std::to_string(rank);
}

}  // namespace

bool is_our_mpi(const std::string& path) {
    Dl_info ours{};
    std::error_code absent;
    return ::dladdr(::dlsym(RTLD_DEFAULT, "PMPI_Comm_rank"), &ours) != 0 &&
           std::filesystem::equivalent(path, ours.dli_fname, absent);
}

RollCall::RollCall() : presence_(mpl::Listener::claim(presence_name(mpl::launch_position().rank))) {}

bool RollCall::is_everyone_here() {
    const int size = mpl::launch_position().size;
    const auto counts_all = [&](const char* variable) {
        const char* const on_this_host = std::getenv(variable);
        return on_this_host != nullptr && on_this_host == std::to_string(size);
    };
    // Hydra's, Open MPI's and Slurm's. The last is a plain number only for a step on one node.
    if (!counts_all("MPI_LOCALNRANKS") && !counts_all("OMPI_COMM_WORLD_LOCAL_SIZE") &&
        !counts_all("SLURM_STEP_TASKS_PER_NODE"))
        return true;
    for (int rank = 0; rank < size; ++rank)
        if (!mpl::Channel::connect(presence_name(rank))) return false;
    return true;
}

}  // namespace mc::native
