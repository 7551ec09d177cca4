// The quantities that a profile has for each stack.
//
// Note [Adding a metric]
// Add a row to `kMetrics`, and have the runtime that measures it put a `MetricValues` in its rank's profile. Naming,
// the merge, the file, the options and the reports all work from the profile's own table of metrics.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mc::census {

// The numbers of this and of `Aggregation` are stored in files, so they never change.
enum class Unit : std::uint32_t { Count = 0, Bytes = 1, Nanoseconds = 2 };

enum class Aggregation : std::uint32_t {
    Sum = 0,   // Added up over a rank's whole run.
    Peak = 1,  // As at the moment when the rank's total was highest, so a sum over ranks is an upper bound.
    Last = 2,  // As at MPI_Finalize, or else when the rank was last seen.
};

// What a profile says of each metric that it has.
struct Metric {
    std::string name;  // After --metric.
    std::string title;
    Unit unit = Unit::Count;
    Aggregation aggregation = Aggregation::Sum;
    bool is_inherited = true;  // A job also keeps each stack's figure with those of its callees included.

    auto operator<=>(const Metric&) const = default;
};

struct MetricDefinition {
    std::string_view name;
    std::string_view title;
    Unit unit;
    Aggregation aggregation;
    std::string_view pprof_type;
    std::string_view lack;  // Follows "the profile has no ", and says how to get it.
    bool is_inherited = true;

    Metric metric() const { return {std::string(name), std::string(title), unit, aggregation, is_inherited}; }
};

// Those that code outside a runtime asks for by name.
inline constexpr std::string_view kLive = "live";
inline constexpr std::string_view kAllocated = "alloc";
inline constexpr std::string_view kTime = "time";
inline constexpr std::string_view kEntries = "entries";
inline constexpr std::string_view kAllocations = "count";
inline constexpr std::string_view kResident = "resident";
inline constexpr std::string_view kRefused = "refused";
inline constexpr std::string_view kMpiTime = "mpi";
inline constexpr std::string_view kMpiCalls = "calls";
inline constexpr std::string_view kSent = "sent";
inline constexpr std::string_view kOpenMpWait = "openmp";
inline constexpr std::string_view kBlocked = "blocked";

// Between samples of `blocked`. It is no round number, so as not to keep step with a program's own timers.
inline constexpr std::uint64_t kBlockedSampleNanoseconds = 47'000'000;

// A larger request is recorded as this, so that a sum over ranks cannot overflow.
inline constexpr std::uint64_t kMostRefusedBytes = std::uint64_t{1} << 48;

// The objects of MPI's that a program makes and has to free.
inline constexpr auto kMpiObjects =
    std::to_array<std::string_view>({"requests", "communicators", "datatypes", "windows", "groups", "files"});

// In the order in which reports show them.
inline constexpr auto kMetrics = std::to_array<MetricDefinition>({
    {kLive, "Live bytes", Unit::Bytes, Aggregation::Peak, "inuse_space",
     "census: run without --no-census, or merge .hp files as well as .prof files"},
    {kResident, "Resident bytes", Unit::Bytes, Aggregation::Peak, "resident_space",
     "figures of resident memory: `exec` records them for a native program"},
    {kAllocated, "Allocated bytes", Unit::Bytes, Aggregation::Sum, "alloc_space",
     "figures of allocation: `run` and `exec` record them, and so does GHC in a .prof file"},
    {kTime, "Time", Unit::Nanoseconds, Aggregation::Sum, "cpu",
     "figures of time: `run` records them for a Haskell program that lasts longer than a tick (+RTS -V), and `exec` "
     "for a native one that computes for long enough to be sampled"},
    {kEntries, "Entries", Unit::Count, Aggregation::Sum, "entries",
     "entry counts: `run` records them for the cost centres of a Haskell program", /*is_inherited=*/false},
    {kAllocations, "Allocations", Unit::Count, Aggregation::Sum, "alloc_objects",
     "allocation counts: `exec` records them for a native program"},
    {kRefused, "Largest failed allocation", Unit::Bytes, Aggregation::Last, "refused_space",
     "failed allocation: `exec` records each that a native program makes"},
    {kMpiTime, "Time in MPI", Unit::Nanoseconds, Aggregation::Sum, "mpi_time",
     "figures of time in MPI: `run` and `exec` record them for a program that communicates"},
    {kMpiCalls, "MPI calls", Unit::Count, Aggregation::Sum, "mpi_calls",
     "counts of MPI calls: `run` and `exec` record them for a program that communicates"},
    {kSent, "Sent bytes", Unit::Bytes, Aggregation::Sum, "mpi_sent",
     "figures of sent bytes: `run` and `exec` record them for a program that sends"},
    {kOpenMpWait, "Time spinning in OpenMP", Unit::Nanoseconds, Aggregation::Sum, "openmp_wait",
     "figures of waiting in OpenMP: `exec` records them for threads that spin at a barrier"},
    {kBlocked, "Time blocked outside MPI", Unit::Nanoseconds, Aggregation::Sum, "blocked_time",
     "figures of blocked time: `exec` records them for a rank whose main thread sleeps or waits for I/O between "
     "MPI_Init and MPI_Finalize"},
    {kMpiObjects[0], "MPI requests not freed", Unit::Count, Aggregation::Last, "mpi_requests",
     "MPI requests that were not freed: `exec` counts them"},
    {kMpiObjects[1], "MPI communicators not freed", Unit::Count, Aggregation::Last, "mpi_communicators",
     "MPI communicators that were not freed: `exec` counts them"},
    {kMpiObjects[2], "MPI datatypes not freed", Unit::Count, Aggregation::Last, "mpi_datatypes",
     "MPI datatypes that were not freed: `exec` counts them"},
    {kMpiObjects[3], "MPI windows not freed", Unit::Count, Aggregation::Last, "mpi_windows",
     "MPI windows that were not freed: `exec` counts them"},
    {kMpiObjects[4], "MPI groups not freed", Unit::Count, Aggregation::Last, "mpi_groups",
     "MPI groups that were not freed: `exec` counts them"},
    {kMpiObjects[5], "MPI files not freed", Unit::Count, Aggregation::Last, "mpi_files",
     "MPI files that were not freed: `exec` counts them"},
});

// Null if `kMetrics` has no such row.
const MetricDefinition* find_definition(std::string_view name);

// `kMetrics` must have the row.
Metric metric_named(std::string_view name);

// One rank's values of one metric.
struct MetricValues {
    Metric metric;
    std::vector<std::uint64_t> by_stack;  // Of each stack alone, without its children.

    bool operator==(const MetricValues&) const = default;
};

// The union, in order of name. Of two that share a name the lesser stays, so that the order of merging does not matter.
std::vector<Metric> merge(std::vector<Metric> a, const std::vector<Metric>& b);

}  // namespace mc::census
