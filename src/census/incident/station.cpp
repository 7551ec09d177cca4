// Note [Which commands are one job]
// One launch may run a different program on each rank, which is one job, or a script that runs several commands on
// every rank, which are several. So the commands of a launch that name the same profile are one job. Those that name
// different profiles are one job, with rank 0's profile, if MPI has put them in one MPI_COMM_WORLD, or if they are the
// launcher's own tasks and the names are only defaults.
#include "census/incident/station.hpp"

#include <unistd.h>

#include "census/incident/profile_path.hpp"
#include "census/store/job_files.hpp"

namespace mc::census {
namespace {

Station station_at(const GuardOptions& options, WorldPosition position, bool shares_profile) {
    Station station{options, mpl::job_name(mpl::this_launch(), static_cast<int>(position.size)), position.rank,
                    position.size};
    station.shares_profile = shares_profile;
    station.is_path_settled = !shares_profile || position.rank == Rank{0};
    const std::size_t command =
        std::hash<std::string>()(std::to_string(geteuid()) + "/" + (shares_profile ? "" : options.profile_path));
    station.clerk_name = "mpicensus/" + std::to_string(command) + "/" + station.name.host + "/" + station.name.job;
    return station;
}

}  // namespace

void Station::settle_path(const std::string& path) {
    is_path_settled = true;
    if (path == absolute_path(options.profile_path)) return;
    options.profile_path = short_path(path);
    options.files = std::make_shared<JobFiles>(options.files->moved_to(options.profile_path));
    journal = Journal(options.profile_path, name.job);
}

Station launched_station(const GuardOptions& options) {
    const mpl::Launch& launch = mpl::this_launch();
    const WorldPosition position{static_cast<Rank>(launch.position.rank),
                                 static_cast<std::uint32_t>(launch.position.size)};
    return station_at(options, position, launch.is_task && position.size > 1 && !options.is_profile_path_chosen);
}

Station world_station(const GuardOptions& options, WorldPosition position) {
    Station station = station_at(options, position, /*shares_profile=*/true);
    station.is_rank_from_mpi = true;
    return station;
}

Station lone_station(const GuardOptions& options) {
    return station_at(options, {Rank{0}, 1}, /*shares_profile=*/false);
}

}  // namespace mc::census
