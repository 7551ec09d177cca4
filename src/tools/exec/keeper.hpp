// The process between a rank's guard and its program. See Note [Two processes] in src/native/README.md.
#pragma once

#include <cstdint>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "census/incident/guard.hpp"
#include "census/incident/watch.hpp"
#include "mpl/topology.hpp"
#include "tools/exec/child.hpp"
#include "tools/exec/exec_options.hpp"
#include "tools/exec/recorded_process.hpp"
#include "tools/exec/roll_call.hpp"
#include "tools/exec/switchboard.hpp"

namespace mc::tools {

class Keeper final : private census::Witness {
public:
    // Starts the program. Throws std::system_error if it cannot.
    Keeper(const ExecOptions& options, const census::GuardOptions& job, const std::string& program_path,
           const std::string& library_folder);

    // Gives the program's exit status. After a failure it does not return.
    int run();

private:
    enum class MpiState { Unused, Running, Finalising, Merging, Merged, Finalised };
    using Lock = std::unique_lock<std::timed_mutex>;

    std::optional<census::RankProfile> profile_so_far(census::Deadline deadline) override;
    census::Whereabouts whereabouts(census::Deadline deadline) override;
    std::optional<census::Blockage> blockage() override;

    // These are called with the mutex held.
    RecordedProcess* rank();
    census::RankProfile profile(bool has_ended, int status = 0);
    void greet(const IncomingCall& call);
    void scan(RecordedProcess& process, IncomingCall call);
    void finalise(RecordedProcess& process, IncomingCall call);
    void hear_omen(RecordedProcess& process, Lock& lock);

    void serve(IncomingCall call);
    void take_censuses();
    void merge(const IncomingCall& call);
    bool outlives_child(int status);
    int end(int status);

    const ExecOptions& options_;
    const census::GuardOptions& job_;
    const std::uint64_t start_ns_;
    const native::Settings settings_;
    RollCall roll_call_;
    Switchboard switchboard_;
    Child child_;

    std::timed_mutex mutex_;  // For all below, which the watcher's thread and the merge's use too.
    census::Symboliser symbols_;
    std::list<RecordedProcess> processes_;
    std::optional<mpl::Placement> placement_;
    MpiState mpi_ = MpiState::Unused;
    std::string summary_;  // On rank 0, after the merge. It waits until the program has had its say.

    std::uint64_t next_census_ns_ = 0;
    std::uint64_t child_end_ns_ = 0;
    bool has_warned_ = false;

    std::thread merger_;
    census::Watch watch_{*this};
};

}  // namespace mc::tools
