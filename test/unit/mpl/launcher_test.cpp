#include "mpl/launcher.hpp"

#include <gtest/gtest.h>

#include <iterator>
#include <set>
#include <sstream>
#include <tuple>

#include "mpl/job.hpp"

namespace mc::mpl {
namespace {

constexpr int kUnknown = LaunchPosition::kUnknownSize;

std::vector<std::string> words_of(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

// Of a process with the variables `own`, whose parent has `inherited` and the arguments `parent`.
Launch launch_with(const std::string& own, const std::string& inherited = "", const std::string& parent = "") {
    const std::vector<ProcessInfo> lineage{
        {30, words_of(own + " " + inherited)}, {20, words_of(inherited), words_of(parent)}, {10, {}}};
    return launch_of(lineage);
}

std::tuple<int, int, std::string> place_of(const Launch& launch) {
    return {launch.position.rank, launch.position.size, launch.job_id};
}

TEST(Launcher, AloneIsRankZeroOfOne) {
    EXPECT_EQ(place_of(launch_with("")), std::tuple(0, 1, ""));
    EXPECT_FALSE(launch_with("").position.launched);
}

TEST(Launcher, ReadsEachLaunchersVariablesAloneAndInsideEveryOther) {
    const std::vector<std::tuple<std::string, int, int, std::string>> launchers{
        {"PMI_RANK=1 PMI_SIZE=11 I_MPI_HYDRA_UUID=u", 1, 11, "u"},
        {"MV2_COMM_WORLD_RANK=2 MV2_COMM_WORLD_SIZE=12 MPISPAWN_MPIRUN_HOST=h MPIRUN_ID=9", 2, 12, "h-9"},
        {"OMPI_COMM_WORLD_RANK=3 OMPI_COMM_WORLD_SIZE=13 PMIX_RANK=3 PMIX_NAMESPACE=o@1", 3, 13, "o@1"},
        {"FLUX_TASK_RANK=4 FLUX_JOB_SIZE=14 FLUX_JOB_ID=f", 4, 14, "f"},
        {"JSM_NAMESPACE_RANK=5 JSM_NAMESPACE_SIZE=15 LSB_JOBID=8 PMIX_NAMESPACE=2", 5, 15, "8-2"},
        {"SLURM_PROCID=6 SLURM_STEP_NUM_TASKS=16 SLURM_JOB_ID=7 SLURM_STEP_ID=0", 6, 16, "7-0"},
        {"PALS_RANKID=7 PALS_APID=p", 7, kUnknown, "p"},
        {"ALPS_APP_PE=8 ALPS_APP_ID=a", 8, kUnknown, "a"},
    };
    for (const auto& [own, rank, size, id] : launchers) {
        EXPECT_EQ(place_of(launch_with(own)), std::tuple(rank, size, id));
        EXPECT_EQ(place_of(launch_with("PMIX_RANK=9 PMIX_NAMESPACE=x", own)), std::tuple(9, kUnknown, "x")) << own;
        for (const auto& outer : launchers)
            EXPECT_EQ(place_of(launch_with(own, std::get<0>(outer))), std::tuple(rank, size, id)) << std::get<0>(outer);
    }
}

TEST(Launcher, TakesTheIdFromTheLauncherThatServesPmi) {
    const std::string pmi = "PMI_RANK=1 PMI_SIZE=2 ";
    EXPECT_EQ(place_of(launch_with(pmi + "FLUX_TASK_RANK=1 FLUX_JOB_SIZE=2 FLUX_JOB_ID=f")), std::tuple(1, 2, "f"));
    EXPECT_EQ(place_of(launch_with(pmi + "PALS_RANKID=1 PALS_APID=p")), std::tuple(1, 2, "p"));
    EXPECT_EQ(place_of(launch_with(pmi, "PALS_RANKID=1 PALS_APID=p")), std::tuple(1, 2, ""));
}

TEST(Launcher, NamesHydrasJobsByPortAndGroup) {
    const std::string proxy = "hydra_pmi_proxy --control-port h:5 --proxy-id 0 ";
    const std::string step = "PMI_RANK=0 PMI_SIZE=2 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2 SLURM_JOB_ID=7";
    EXPECT_EQ(place_of(launch_with("PMI_RANK=0 PMI_SIZE=2", step, proxy + "--pgid 0")), std::tuple(0, 2, "h:5"));
    EXPECT_EQ(place_of(launch_with("PMI_ID=3", step, proxy + "--pmi-port 1")), std::tuple(3, kUnknown, "h:5"));
    const Launch spawned = launch_with("PMI_RANK=0 PMI_SIZE=2 PMI_SPAWNED=1", "", proxy + "--pgid 4");
    EXPECT_EQ(std::tuple(spawned.job_id, spawned.spawn_id), std::tuple("h:5-4", "4"));
}

TEST(Launcher, AScriptsCommandIsNotTheTask) {
    EXPECT_TRUE(launch_with("PALS_RANKID=1").is_task);
    EXPECT_FALSE(launch_with("", "PALS_RANKID=1").is_task);
}

TEST(Launcher, ABatchScriptIsNotALaunch) {
    EXPECT_FALSE(launch_with("SLURM_PROCID=0 SLURM_NTASKS=64").position.launched);
}

TEST(Launcher, NorAreVariablesWhoseSocketIsClosed) {
    EXPECT_FALSE(launch_with("PMI_RANK=1 PMI_SIZE=4 PMI_FD=987").position.launched);
}

TEST(Launcher, PassesOverValuesThatAreNoPosition) {
    for (const std::string rank : {"", "two", "2x", "-1", "4", "99999999999"})
        EXPECT_FALSE(launch_with("PMI_SIZE=4 PMI_RANK=" + rank).position.launched) << rank;
}

TEST(JobName, DiffersWhereIdsDifferOnlyInWhatAFileNameLacks) {
    const std::string tail(100, 'x');
    std::set<std::string> names;
    for (const std::string& id : std::vector<std::string>{"a.b", "a/b", "1" + tail, "2" + tail})
        names.insert(job_name(launch_with("PALS_RANKID=0 PALS_APID=" + id), 2).job);
    EXPECT_EQ(names.size(), 4U);
}

}  // namespace
}  // namespace mc::mpl
