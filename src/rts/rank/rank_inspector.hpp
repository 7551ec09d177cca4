// What the Haskell machine tells the failure path of its rank.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>

#include "rts/profile/profiler.hpp"
#include "rts/trace/failure.hpp"
#include "supervisor/watchdog.hpp"

namespace mc::rts {

// Outside a `Run` it has no profile, and in place of a stack says whether the program is yet to begin.
class HaskellRankInspector final : public supervisor::RankInspector {
public:
    // For as long as the machine runs. `totals` say which rank this is and where.
    class Run {
    public:
        Run(HaskellRankInspector& inspector, supervisor::Watchdog& client, Machine& machine, Profiler& profiler,
            census::RankTotals totals);
        Run(const Run&) = delete;
        Run& operator=(const Run&) = delete;
        ~Run();

        // Journals the profile so far, if that is due.
        void after_census();

    private:
        friend class HaskellRankInspector;
        census::RankProfile profile();
        supervisor::RankStacks stacks();
        supervisor::RankStacks quiet_stacks();

        HaskellRankInspector& inspector_;
        supervisor::Watchdog& client_;
        Machine& machine_;
        Profiler& profiler_;
        census::RankTotals totals_;
        bool has_census_ = false;
        std::atomic<bool> is_making_profile_ = false;
    };

    std::optional<census::RawProfile> profile_so_far(supervisor::Deadline deadline) override;
    supervisor::RankStacks stacks(supervisor::Deadline deadline) override;
    supervisor::RankStacks quiet_stacks(supervisor::Deadline deadline) override;
    std::optional<supervisor::BlockedState> blocked_state() override;

    // For the machine's thread, which will come to no more safe points.
    supervisor::Failure hold_for_mpi_error(const std::string& message, int status);

private:
    // Has the machine's own thread call `question` on the run. Nothing if the deadline or the run's end comes first.
    template <class Answer>
    std::optional<Answer> at_safe_point(std::unique_lock<std::mutex>& lock, supervisor::Deadline deadline,
                                        Answer (Run::*question)());

    supervisor::RankStacks outside_of_program() const;

    std::mutex mutex_;
    std::condition_variable news_;
    Run* run_ = nullptr;
    bool has_begun_ = false;
    bool is_held_ = false;
};

supervisor::Failure failure_of(const std::string& program_name, const ProgramFailure& failure, int status);

// The cost-centre stack of the moment, under a remark on what the runtime is doing. It needs no safe point.
census::Backtrace current_calls(const Machine& machine);

}  // namespace mc::rts
