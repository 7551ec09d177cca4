#include <gtest/gtest.h>
#include <sched.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <initializer_list>
#include <tuple>
#include <utility>
#include <vector>

#include "mpl/assert.hpp"
#include "mpl/clock.hpp"
#include "mpl/launcher.hpp"
#include "mpl/process.hpp"
#include "mpl/topology.hpp"

namespace mc::mpl {
namespace {

using Variables = std::initializer_list<std::pair<const char*, const char*>>;

// Calls `function` with `variables` as the whole environment.
template <class Function>
auto with_environment(Variables variables, Function function) {
    std::vector<std::string> assignments;
    for (const auto& [name, value] : variables) assignments.push_back(std::string(name) + "=" + value);
    std::vector<char*> entries(assignments.size() + 1, nullptr);
    for (std::size_t i = 0; i < assignments.size(); ++i) entries[i] = assignments[i].data();
    char** const saved = std::exchange(environ, entries.data());
    auto result = function();
    environ = saved;
    return result;
}

std::tuple<int, int, bool> position_under(Variables variables) {
    const LaunchPosition position = with_environment(variables, launch_position);
    return {position.rank, position.size, position.launched};
}

TEST(Launcher, AloneIsRankZeroOfOne) { EXPECT_EQ(position_under({}), std::tuple(0, 1, false)); }

TEST(Launcher, ReadsEachLaunchersVariables) {
    EXPECT_EQ(position_under({{"PMI_RANK", "2"}, {"PMI_SIZE", "4"}}), std::tuple(2, 4, true));
    EXPECT_EQ(position_under({{"OMPI_COMM_WORLD_RANK", "0"}, {"OMPI_COMM_WORLD_SIZE", "1"}}), std::tuple(0, 1, true));
    EXPECT_EQ(position_under({{"SLURM_PROCID", "7"}, {"SLURM_STEP_NUM_TASKS", "8"}}), std::tuple(7, 8, true));
    EXPECT_EQ(position_under({{"PMIX_RANK", "0"}}), std::tuple(0, 1, true));
}

TEST(Launcher, PrefersMpiexecToTheAllocationAroundIt) {
    EXPECT_EQ(
        position_under({{"SLURM_PROCID", "0"}, {"SLURM_STEP_NUM_TASKS", "2"}, {"PMI_RANK", "5"}, {"PMI_SIZE", "6"}}),
        std::tuple(5, 6, true));
}

TEST(Launcher, ABatchScriptIsNotALaunch) {
    EXPECT_EQ(position_under({{"SLURM_PROCID", "0"}, {"SLURM_NTASKS", "64"}}), std::tuple(0, 1, false));
}

TEST(Launcher, PassesOverValuesThatAreNoPosition) {
    for (const char* rank : {"", "two", "2x", "-1", "4", "99999999999"}) {
        EXPECT_EQ(position_under({{"PMI_RANK", rank}, {"PMI_SIZE", "4"}}), std::tuple(0, 1, false)) << rank;
    }
}

TEST(Clock, WallTimeCoversASleep) {
    const std::uint64_t start = wall_time_ns();
    usleep(2000);
    EXPECT_GE(wall_time_ns() - start, 2'000'000U);
}

TEST(Clock, CalendarTimeCountsFrom1970) {
    const auto seconds = static_cast<std::uint64_t>(std::time(nullptr));
    EXPECT_GE(calendar_time_ns() / 1'000'000'000, seconds);
}

TEST(Clock, ThreadTimeIsPartOfProcessTime) {
    const std::uint64_t thread_time = thread_cpu_time_ns();
    EXPECT_GT(thread_time, 0U);
    EXPECT_GE(process_cpu_time_ns(), thread_time);
}

TEST(Process, KnowsItsOwnFile) { EXPECT_TRUE(executable_path().ends_with("/unit-mpl")) << executable_path(); }

TEST(Process, PeakMemoryIsInBytes) {
    const std::vector<char> block(std::size_t{32} << 20, 1);
    EXPECT_GE(peak_resident_bytes(), block.size());
}

// Confines the calling thread to the processor that it is on, for as long as this lives.
class Pinned {
public:
    Pinned() {
        sched_getaffinity(0, sizeof saved_, &saved_);
        cpu_set_t only{};
        CPU_SET(processor_, &only);
        sched_setaffinity(0, sizeof only, &only);
    }
    ~Pinned() { sched_setaffinity(0, sizeof saved_, &saved_); }
    int processor() const { return processor_; }

private:
    int processor_ = sched_getcpu();
    cpu_set_t saved_{};
};

TEST(Topology, APinnedThreadIsBoundToACoreOfThisHost) {
    const Pinned pinned;
    const Placement placement = current_placement();
    EXPECT_EQ(placement.host, host_name());
    EXPECT_GE(placement.core, 0);
    EXPECT_GE(placement.numa_node, 0);
    EXPECT_TRUE(placement.bound);
}

TEST(Topology, FindsTheCoreAndNodeOnAMachineWithManyNodes) {
    const Pinned pinned;
    const Placement placement =
        with_environment({{"HWLOC_SYNTHETIC", "numa:512 core:2 pu:1"}, {"HWLOC_THISSYSTEM", "1"}}, current_placement);
    EXPECT_EQ(placement.core, pinned.processor());
    EXPECT_EQ(placement.numa_node, pinned.processor() / 2);
}

TEST(Assertion, EvaluatesATrueConditionOnce) {
    int evaluations = 0;
    MC_ASSERT(++evaluations == 1);
    EXPECT_EQ(evaluations, 1);
}

}  // namespace
}  // namespace mc::mpl
