// Observes a run, takes its censuses, and turns what the machine counted into the rank's profile.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "census/profile/recorder.hpp"
#include "rts/machine/observer.hpp"
#include "rts/profile/census_policy.hpp"
#include "rts/profile/heap_copy.hpp"
#include "rts/profile/heap_history.hpp"
#include "rts/profile/lines.hpp"
#include "rts/profile/resident_peak.hpp"
#include "rts/profile/stack_census.hpp"

namespace mc::rts {

class SortedCensus;

class Profiler final : public Observer {
public:
    // The run's clock starts here.
    explicit Profiler(Machine& machine);
    ~Profiler() override;

    bool wants_major_instead() override;
    bool wants_major_too() override;
    void expect_requested_collection() override { policy_.note_request(); }
    void after_collection(Machine& machine, Collection collection) override;
    void note_use(Closure& object, std::size_t size_words) override;

    // One of these stops the clock: the first when `run_main` has returned, the second when it has thrown, which
    // leaves a heap that cannot be walked.
    void end_run();
    void abandon_run();

    // Once, after that. Completes `totals`, in which the caller has said which rank this is and where it ran.
    census::RankProfile finish(census::RankTotals totals);

    // The same for a run that is still under way, as often as is wanted. It does not touch the heap, but the machine
    // must not be running on another thread.
    census::RankProfile profile_so_far(census::RankTotals totals);

    // For a profile that is wanted early: runs the passes that were left for later, if they have waited this long. They
    // still run again when they are due, so the final profile does not depend on who asked. No thread may be running.
    void catch_up(std::uint64_t least_wait_ns = 0);

    void mark(const std::string& label) override;
    void take_job_census(const std::string& label) override;

    std::function<void()> after_census;  // May call `profile_so_far`.

private:
    using Passes = CensusPolicy::Passes;

    // A census that still lacks some passes.
    struct Unexplained {
        std::unique_ptr<HeapCopy> heap;
        std::uint64_t time_ns = 0;
        std::uint64_t live_bytes = 0;
        Passes passes;
        bool is_caught_up = false;
    };

    std::uint64_t now_ns() const;
    CensusPolicy::HeapState heap_state(std::uint64_t stack_bytes) const;
    void after_major_collection();
    void take_census(const CensusPolicy::Plan& plan, std::uint64_t live_bytes);
    std::vector<census::Holding> run_passes(Passes passes);
    void run_passes_on(const Unexplained& earlier);
    void run_later_passes();
    void unless_out_of_memory(const std::function<void()>& work);
    void copy_new_stacks();
    std::vector<census::MetricValues> metrics_by_node() const;
    census::RankTotals completed(census::RankTotals totals) const;
    census::RankProfile profile_from(census::Recorder recorder, census::RankTotals totals) const;

    Machine& machine_;
    CensusPolicy policy_;
    StackRule stack_rule_;
    ResidentPeak resident_peak_;
    Unexplained unexplained_;
    census::Recorder recorder_;
    Lines lines_;
    HeapHistory history_;
    std::unique_ptr<SortedCensus> sorted_census_;  // Null for a plain census.
    std::size_t copied_nodes_ = 1;                 // Those whose stacks the recorder has.
    std::uint64_t epoch_ns_;
    std::uint64_t epoch_cpu_ns_;
    std::uint64_t end_ns_ = 0;
    std::uint64_t end_cpu_ns_ = 0;
    std::uint64_t latest_census_bytes_ = 0;
    bool takes_censuses_;
    bool is_job_census_ = false;
    census::Pauses censuses_;
    census::Pauses retainer_passes_;
};

}  // namespace mc::rts
