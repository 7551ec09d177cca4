// The frames, stacks and bands that all of a process's metrics refer to.
#pragma once

#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "census/profile/timeline.hpp"
#include "census/symbols/symboliser.hpp"
#include "native/monitor/module_files.hpp"
#include "native/monitor/trimming.hpp"

namespace mc::native {

using ByStack = std::vector<std::uint64_t>;  // It may lack the stacks that were added after it was made.

inline std::uint64_t sum_of(const ByStack& values) { return std::reduce(values.begin(), values.end()); }

inline void add_at(ByStack& values, census::StackId stack, std::uint64_t value) {
    if (stack >= values.size()) values.resize(stack + 1, 0);
    values[stack] += value;
}

class StackCatalogue {
public:
    StackCatalogue(const SharedMemory& shared, ModuleFiles& modules, census::Symboliser& symbols)
        : shared_(&shared), modules_(&modules), symbols_(symbols) {}

    // The process has executed another program, which has these. The stacks of the earlier one stay.
    void continue_with(const SharedMemory& shared, ModuleFiles& modules);

    const census::Catalogue& catalogue() const { return catalogue_; }

    // The stack that is shown for a node of the shared state. Nodes that differ only inside a library share one.
    census::StackId stack_of(std::uint32_t node) {
        const bool is_known = node < stacks_of_nodes_.size() && stacks_of_nodes_[node] != census::kRootStack;
        return is_known ? stacks_of_nodes_[node] : find_stack_of(node);
    }

    // Likewise for places, of which the outermost comes first.
    census::StackId stack_of(std::span<const Place> places);

    // Whether it ends in a call to MPI.
    bool is_of_mpi(census::StackId stack) const { return mpi_stacks_.contains(stack); }

    census::StackId child_of(census::StackId parent, const census::Frame& frame);

    // A stack of one frame, which stands for no call.
    census::StackId stack_named(const std::string& name);

    // For a timeline: the largest stacks have bands of their own. `metric` is as in a `census::Band`.
    census::Census census_of(std::uint64_t time_ns, const ByStack& bytes, const std::string& metric = {});

private:
    struct KnownPlace {
        CodeOwner owner;
        std::optional<census::FrameId> frame;  // Once it has been shown.
    };

    census::StackId find_stack_of(std::uint32_t node);
    KnownPlace& known(Place place);
    census::FrameId frame_at(Place place);
    census::FrameId id_of(const census::Frame& frame);
    census::StackId id_of(census::Stack stack);
    census::BandId band_of(const census::Band& band);

    const SharedMemory* shared_;
    ModuleFiles* modules_;
    census::Symboliser& symbols_;

    census::Catalogue catalogue_;
    std::map<census::Frame, census::FrameId> frame_ids_;
    std::map<census::Stack, census::StackId> stack_ids_;
    std::map<census::Band, census::BandId> band_ids_;
    std::unordered_map<std::uint64_t, KnownPlace> known_places_;
    std::set<census::StackId> mpi_stacks_;
    std::vector<census::StackId> stacks_of_nodes_;  // The root where it is not known yet.
};

}  // namespace mc::native
