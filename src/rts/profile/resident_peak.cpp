#include "rts/profile/resident_peak.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "census/profile/regions.hpp"
#include "rts/profile/readings.hpp"

namespace mc::rts {

ResidentPeak::ResidentPeak(const Machine& machine) : machine_(machine) {
    const mpl::ResidentMemory memory = mpl::resident_memory();
    start_bytes_ = memory.anonymous_bytes;
    total_bytes_ = memory.peak_bytes;
    parts_.files = memory.file_bytes;
    parts_.segments = memory.shared_bytes;
    parts_.ours = total_bytes_ - parts_.files - parts_.segments;
}

std::uint64_t ResidentPeak::add_rise(std::uint64_t& part) {
    const std::uint64_t rise_bytes = std::max(mpl::resident_memory().peak_bytes, total_bytes_) - total_bytes_;
    part += rise_bytes;
    total_bytes_ += rise_bytes;
    return rise_bytes;
}

// A heap that has shrunk leaves its blocks resident, so a small rise after that says nothing of why the peak is high.
void ResidentPeak::note_census(const census::Tally& tally, std::uint64_t copy_bytes) {
    const mpl::ResidentMemory memory = mpl::resident_memory();
    const bool is_larger = tally.total_bytes > parts_.heap + parts_.counted_stacks;
    if ((is_larger && census::is_near_peak(memory.bytes() + pass_bytes_, memory.peak_bytes)) ||
        !census::is_near_peak(total_bytes_, memory.peak_bytes)) {
        divide(memory, tally, copy_bytes);
    } else {
        note_running();
    }
}

// Each part is cut to what the surer ones leave.
void ResidentPeak::divide(const mpl::ResidentMemory& memory, const census::Tally& tally, std::uint64_t copy_bytes) {
    total_bytes_ = memory.peak_bytes;
    std::uint64_t left_bytes = total_bytes_;
    const auto take = [&](std::uint64_t wanted_bytes) {
        const std::uint64_t bytes = std::min(wanted_bytes, left_bytes);
        left_bytes -= bytes;
        return bytes;
    };
    const Heap& heap = machine_.heap;
    parts_ = {.files = take(memory.file_bytes), .segments = take(memory.shared_bytes)};
    live_by_node_ = tally.bytes_by_stack;
    for (std::uint64_t& bytes : live_by_node_) {
        bytes = take(bytes);
        parts_.heap += bytes;
    }
    if (machine_.counts_stacks) {
        parts_.counted_stacks = std::min(heap.stack_bytes(), parts_.heap);
        parts_.heap -= parts_.counted_stacks;
    } else {
        parts_.uncounted_stacks = take(heap.stack_bytes());
    }
    parts_.ours = take(start_bytes_ + copy_bytes);
    const std::uint64_t used_bytes = heap.survivor_bytes() + heap.stack_bytes() + copy_bytes;
    parts_.allocator = take(std::max(heap.held_bytes(), used_bytes) - used_bytes);
    parts_.ours += take(pass_bytes_);
    parts_.allocator += take(memory.peak_bytes - memory.bytes());  // The collection has freed it.
    parts_.other = left_bytes;
}

void ResidentPeak::add_the_rest(std::vector<std::uint64_t>& by_profile_stack) const {
    by_profile_stack[kCollectorStack] += parts_.allocator;
    by_profile_stack[kProfilerStack] += parts_.ours;
    by_profile_stack[kSystemStack] += parts_.uncounted_stacks + parts_.files + parts_.segments + parts_.other;
}

void ResidentPeak::add_regions(std::vector<census::Reading>& readings) const {
    namespace region = census::region;
    for (const auto& [name, bytes] : {std::pair(region::kHeap, parts_.heap),
                                      std::pair(region::kStacks, parts_.counted_stacks + parts_.uncounted_stacks),
                                      std::pair(region::kAllocator, parts_.allocator),
                                      std::pair(region::kFiles, parts_.files), std::pair(region::kMpi, parts_.segments),
                                      std::pair(region::kOurs, parts_.ours), std::pair(region::kOther, parts_.other)}) {
        if (bytes == 0) continue;
        readings.push_back({{.breakdown = census::Breakdown::Region,
                             .name = std::string(name),
                             .metric = census::band_metric(census::kResident)},
                            bytes});
    }
}

}  // namespace mc::rts
