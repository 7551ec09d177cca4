#include "rts/rank/run_rank.hpp"

#include <new>
#include <optional>

#include "mpl/memory_limit.hpp"
#include "mpl/topology.hpp"
#include "rts/driver/main_loop.hpp"
#include "rts/inspect/debugger.hpp"
#include "rts/rank/snapshots.hpp"
#include "rts/remote/remote.hpp"

namespace mc::rts {
namespace {

constexpr std::uint32_t kOutOfMemory = 251;  // As in GHC.

census::RankTotals placed_totals(census::Rank rank) {
    const auto if_known = [](int index) {
        return index == mpl::Placement::kUnknown ? std::nullopt : std::optional<std::uint32_t>(index);
    };
    const mpl::Placement placement = mpl::current_placement();
    census::RankTotals totals;
    totals.rank = rank;
    totals.host = placement.host;
    totals.core = if_known(placement.core);
    totals.numa_node = if_known(placement.numa_node);
    totals.is_bound = placement.bound;
    totals.host_memory_bytes = mpl::allowed_memory_bytes();
    return totals;
}

// Keeps the main thread's failure for when the machine has stopped.
class FailureRecorder final : public FailureHandler {
public:
    explicit FailureRecorder(Snapshots& snapshots) : snapshots_(snapshots) {}

    void on_failure(Machine& machine, const ProgramFailure& failure) override {
        snapshots_.after_failure(machine, failure);
        kept = failure_of(machine.arguments.at(0), failure, machine.exit_status);
    }

    std::optional<supervisor::Failure> kept;

private:
    Snapshots& snapshots_;
};

census::RankProfile run_profiled(census::RankTotals totals, Machine& machine, const RankOptions& options,
                                 Supervision& supervision, Snapshots& snapshots) {
    std::vector<std::string> arguments = options.arguments;
    arguments.insert(arguments.begin(), options.program_name);
    Profiler profiler(machine);
    FailureRecorder failure(snapshots);
    machine.failure_handler = &failure;
    inspect::show_to_debugger(&machine);
    try {
        HaskellRankInspector::Run run(supervision.inspector, supervision.client, machine, profiler, totals);
        profiler.after_census = [&] {
            run.after_census();
            snapshots.after_census(machine);
        };
        totals.exit_status = static_cast<std::uint32_t>(run_main(machine, std::move(arguments), &profiler));
        profiler.end_run();
        snapshots.after_run(machine);
    } catch (const std::bad_alloc&) {
        profiler.abandon_run();
        totals.exit_status = kOutOfMemory;
        failure.kept = {options.program_name + ": ran out of memory", kOutOfMemory, current_calls(machine)};
    }
    inspect::show_to_debugger(nullptr);
    machine.failure_handler = nullptr;
    machine.observer = nullptr;
    if (const Remote* remote = Remote::of(machine)) remote->add_counts(totals);
    census::RankProfile profile = profiler.finish(std::move(totals));
    if (failure.kept) supervision.client.fail_after_run(*failure.kept, profile);
    supervision.client.finish(profile);
    return profile;
}

}  // namespace

census::RankProfile run_rank(census::Collectives& job, Machine& machine, const RankOptions& options,
                             Supervision& supervision) {
    Snapshots snapshots(job, options.program_name,
                        machine.options.keep_unwound ? snapshot_path(options.profile_path, options.program_name) : "");
    const std::unique_ptr<Remote> remote = Remote::join(machine, job.size());
    census::RankProfile profile = run_profiled(placed_totals(job.rank()), machine, options, supervision, snapshots);
    if (remote != nullptr) remote->finish(profile.totals);
    snapshots.write_highest();
    return profile;
}

}  // namespace mc::rts
