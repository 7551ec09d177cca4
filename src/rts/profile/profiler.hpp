// Observes a run, takes its censuses, and turns what the machine counted into the rank's profile.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "census/profile/recorder.hpp"
#include "rts/machine/observer.hpp"
#include "rts/profile/census_policy.hpp"
#include "rts/profile/heap_history.hpp"
#include "rts/profile/lines.hpp"

namespace mc::rts {

class SortedCensus;

class Profiler final : public Observer {
public:
    // The run's clock starts here.
    explicit Profiler(Machine& machine);
    ~Profiler() override;

    bool wants_major(const Machine& machine) override;
    void expect_requested_collection() override { policy_.note_rest(); }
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

    void mark(const std::string& label) override;
    void take_job_census(const std::string& label) override;

    std::function<void()> after_census;  // May call `profile_so_far`.

private:
    std::uint64_t now_ns() const;
    void take_census(std::uint64_t start_ns);
    void copy_new_stacks();
    std::vector<census::MetricValues> metrics_by_node() const;
    census::RankTotals completed(census::RankTotals totals) const;
    census::RankProfile profile_from(census::Recorder recorder, census::RankTotals totals) const;

    Machine& machine_;
    CensusPolicy policy_;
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
    std::optional<std::uint64_t> forced_at_ns_;  // While a collection that was asked for is under way.
    bool takes_censuses_;
    bool is_job_census_ = false;
    census::Pauses censuses_;
    census::Pauses retainer_passes_;
};

}  // namespace mc::rts
