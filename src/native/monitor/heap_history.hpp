// Reads the shared state now and then, and makes of it the rank's profile: see Note [Unnamed profiles].
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "census/profile/limits.hpp"
#include "census/profile/rank_profile.hpp"
#include "census/profile/recorder.hpp"
#include "census/symbols/symboliser.hpp"
#include "native/monitor/module_files.hpp"

namespace mc::native {

// What a scan found; see block_graph.hpp.
struct ScanResults {
    std::uint64_t live_bytes = 0;
    census::Retention retention;
    std::vector<census::Reading> holdings;
    std::vector<census::Reading> lost;
};

class HeapHistory {
public:
    // Times count from `start_ns`, by mpl::wall_time_ns.
    HeapHistory(const SharedMemory& shared, ModuleFiles& modules, census::Symboliser& symbols, std::uint64_t start_ns)
        : shared_(&shared), modules_(&modules), symbols_(symbols), start_ns_(start_ns) {}

    const census::Catalogue& catalogue() const { return catalogue_; }

    // The stack that is shown for a node of the shared state. Nodes that differ only inside a library share one.
    census::StackId stack_of(std::uint32_t node);

    bool is_of_mpi(census::StackId stack) const { return mpi_stacks_.contains(stack); }

    // A stack of one frame, which stands for a root among the retainers.
    census::StackId stack_named(const std::string& name);

    // The program runs on meanwhile, so this is not of one instant. The peak is.
    void take_census();

    // Keeps the retainers of the scan that saw most, and the losses of the final one.
    void add_scan(ScanResults results, bool is_final);

    // The process has executed another program, which has these. What the earlier one measured still counts.
    void continue_with(const SharedMemory& shared, ModuleFiles& modules);

    // What is live now counts as never freed. Only the first call counts.
    void note_end();

    std::uint64_t peak_bytes() const;

    // Fills in those of `totals` that follow from the shared state.
    census::RawProfile profile(census::RankTotals totals);

private:
    using ByStack = std::vector<std::uint64_t>;

    struct Measurements {
        ByStack peak;
        std::uint64_t peak_time_ns = 0;
        ByStack allocated;
        ByStack allocations;
    };

    Measurements measurements();
    census::StackId child_of(census::StackId parent, const census::Frame& frame);
    ByStack by_stack(auto&& value_of_node);
    census::BandId band_of(census::StackId stack);
    std::uint64_t since_start(std::uint64_t time_ns) const { return time_ns - std::min(time_ns, start_ns_); }

    const SharedMemory* shared_;
    ModuleFiles* modules_;
    census::Symboliser& symbols_;
    std::uint64_t start_ns_;

    census::Catalogue catalogue_{.bands{census::Band::other(census::Breakdown::Stack)}};
    std::map<census::Frame, census::FrameId> frame_ids_;
    std::map<census::Stack, census::StackId> stack_ids_;
    std::map<census::StackId, census::BandId> band_ids_;
    std::set<census::StackId> mpi_stacks_;          // Those that end in a call to MPI.
    std::vector<census::StackId> stacks_of_nodes_;  // The root where it is not known yet.

    census::Timeline timeline_{census::Limits{}.moments};
    std::uint64_t changes_seen_ = 0;
    ScanResults scans_;
    Measurements earlier_;  // Of the programs that the process was before.
    std::optional<ByStack> unfreed_;
};

}  // namespace mc::native
