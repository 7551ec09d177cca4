#include "native/monitor/blocked_history.hpp"

#include <algorithm>
#include <utility>

#include "mpl/proc_files.hpp"

namespace mc::native {

std::optional<census::StackId> BlockedHistory::read_stack(const SharedMemory& shared, ModuleFiles& modules,
                                                          int memory) {
    if (!sleepers_ || module_count_ != shared.module_count()) {
        module_count_ = shared.module_count();
        sleepers_.emplace(process_);
    }
    const std::optional<mpl::SleepingStack> asleep = sleepers_->of(process_);
    if (!asleep) return std::nullopt;
    std::vector<Place> places;
    for (const std::uintptr_t address :
         modules.python().mixed(asleep->addresses, modules.python().read_frames(memory, process_)))
        if (const std::optional<Place> place = modules.place_of(address)) places.push_back(*place);
    if (!asleep->is_whole) places.push_back(Place::omitted());
    std::ranges::reverse(places);
    return stacks_.stack_of(modules.ending_in_program(places));
}

void BlockedHistory::take_sample(const SharedMemory& shared, ModuleFiles& modules, int memory) {
    const auto is_in_mpi = [&] {
        return std::ranges::any_of(shared.threads(), [&](const Thread* thread) {
            return thread->id == process_ && thread->mpi_calls % 2 != 0;
        });
    };
    if (is_in_mpi()) return;
    const std::optional<std::uint64_t> runnable_ns = mpl::runnable_nanoseconds_of(process_);
    const bool may_have_run = std::exchange(last_runnable_ns_, runnable_ns) != runnable_ns || !runnable_ns;
    if (may_have_run || !last_stack_) last_stack_ = read_stack(shared, modules, memory);
    if (last_stack_ && !is_in_mpi()) add_at(nanoseconds_, *last_stack_, census::kBlockedSampleNanoseconds);
}

void BlockedHistory::add_to(RankReadings& readings) const {
    if (!nanoseconds_.empty()) readings.add_metric(census::kBlocked, nanoseconds_);
}

}  // namespace mc::native
