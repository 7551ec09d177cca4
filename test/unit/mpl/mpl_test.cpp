#include <gtest/gtest.h>
#include <sched.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <initializer_list>
#include <utility>
#include <vector>

#include "mpl/assert.hpp"
#include "mpl/clock.hpp"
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
