// Note [Which commands are one job]
// One launch may run a different program on each rank, which is one job, or a script that runs several commands on
// every rank, which are several. So the commands of a launch that name the same profile are one job. Those that name
// different profiles are one job, with rank 0's profile, if MPI has put them in one MPI_COMM_WORLD, or if they are the
// launcher's own tasks and the names are only defaults.
#include "supervisor/job_context.hpp"

#include <unistd.h>

#include "census/store/job_files.hpp"
#include "supervisor/profile_path.hpp"

namespace mc::supervisor {
namespace {

JobContext context_at(const SupervisorOptions& options, WorldPosition position, bool shares_profile) {
    JobContext context{options, mpl::job_name(mpl::this_launch(), static_cast<int>(position.size)), position.rank,
                       position.size};
    context.shares_profile = shares_profile;
    context.is_path_settled = !shares_profile || position.rank == Rank{0};
    const std::size_t command =
        std::hash<std::string>()(std::to_string(geteuid()) + "/" + (shares_profile ? "" : options.profile_path));
    context.coordinator_name =
        "mpicensus/" + std::to_string(command) + "/" + context.name.host + "/" + context.name.job;
    return context;
}

}  // namespace

void JobContext::settle_path(const std::string& path) {
    is_path_settled = true;
    if (path == absolute_path(options.profile_path)) return;
    options.profile_path = short_path(path);
    options.files = std::make_shared<census::JobFiles>(options.files->moved_to(options.profile_path));
    journal = census::Journal(options.profile_path, name.job);
}

JobContext launched_context(const SupervisorOptions& options) {
    const mpl::Launch& launch = mpl::this_launch();
    const WorldPosition position{static_cast<Rank>(launch.position.rank),
                                 static_cast<std::uint32_t>(launch.position.size)};
    return context_at(options, position, launch.is_task && position.size > 1 && !options.is_profile_path_chosen);
}

JobContext world_context(const SupervisorOptions& options, WorldPosition position) {
    JobContext context = context_at(options, position, /*shares_profile=*/true);
    context.is_rank_from_mpi = true;
    return context;
}

JobContext lone_context(const SupervisorOptions& options) {
    return context_at(options, {Rank{0}, 1}, /*shares_profile=*/false);
}

}  // namespace mc::supervisor
