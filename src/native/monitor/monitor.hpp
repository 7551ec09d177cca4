// The process between a rank's supervisor and its program. See Note [Two processes] in src/native/README.md.
#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "mpl/topology.hpp"
#include "native/monitor/child.hpp"
#include "native/monitor/control_server.hpp"
#include "native/monitor/ghc_programs.hpp"
#include "native/monitor/recorded_process.hpp"
#include "supervisor/supervisor.hpp"
#include "supervisor/watchdog.hpp"

namespace mc::native {

struct MonitorOptions {
    std::vector<std::string> command;  // The program and its arguments.
    std::string program_path;
    std::string library_folder;
    std::uint64_t sample_interval_bytes = 0;
    bool wants_retainers = false;
    census::ghc::ReadFiles read_ghc_files{};
};

class Monitor final : private supervisor::RankInspector {
public:
    // Starts the program. Throws std::system_error if it cannot.
    Monitor(const MonitorOptions& options, const supervisor::SupervisorOptions& job);

    // Gives the program's exit status. After a failure it does not return.
    int run();

private:
    enum class MpiState { Unused, Running, Finalising, Merging, Merged, Finalised };
    using Lock = std::unique_lock<std::timed_mutex>;

    std::optional<census::RawProfile> profile_so_far(supervisor::Deadline deadline) override;
    supervisor::RankStacks stacks(supervisor::Deadline deadline) override;
    supervisor::RankStacks quiet_stacks(supervisor::Deadline deadline) override;
    std::optional<supervisor::BlockedState> blocked_state() override;
    pid_t process() const override { return rank_id_; }

    // These are called with the mutex held.
    RecordedProcess* rank();
    census::RawProfile profile(int status = 0);
    void register_process(IncomingCall& call);
    void forget_ended_processes();
    void start_mpi(RecordedProcess& process);
    void take_position(RecordedProcess& process);
    void scan(RecordedProcess& process, IncomingCall call);
    void finalise(RecordedProcess& process, IncomingCall call);
    void take_crash_record(RecordedProcess& process, Lock& lock);
    void take_exception(RecordedProcess& process);
    [[noreturn]] void fail_of_exception(RecordedProcess& process, Lock& lock);
    void tell_of_refusal(RecordedProcess& process);

    void serve(IncomingCall call);
    void take_censuses();
    void sample_blocked_time();
    void watch_shutdown();
    void merge(const IncomingCall& call, bool may_relay);
    bool outlives_child(int status);
    int end(int status);

    const supervisor::SupervisorOptions& job_;
    const std::uint64_t start_ns_;
    const Settings settings_;
    ControlServer control_server_;
    Child child_;
    std::atomic<pid_t> rank_id_ = child_.id();

    std::timed_mutex mutex_;  // For all below, which the watchdog's thread and the merge's use too.
    census::Symboliser symbols_;
    std::list<RecordedProcess> processes_;
    GhcPrograms ghc_;
    std::optional<mpl::Placement> placement_;
    MpiState mpi_ = MpiState::Unused;
    bool has_initialised_ = false;  // MPI_Init has returned.
    std::optional<census::RankTotals> merged_totals_;

    std::uint64_t next_census_ns_ = 0;
    std::uint64_t next_sample_ns_ = UINT64_MAX;  // Of blocked time.
    std::uint64_t child_end_ns_ = 0;
    std::uint64_t next_shutdown_check_ns_ = 0;  // 0 unless Python is shutting down after an exception.
    std::uint64_t shutdown_work_ns_ = 0;
    bool has_warned_ = false;

    std::thread merger_;
    supervisor::Watchdog watchdog_{*this};
};

}  // namespace mc::native
