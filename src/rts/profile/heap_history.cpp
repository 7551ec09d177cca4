#include "rts/profile/heap_history.hpp"

#include <algorithm>

#include "census/profile/recorder.hpp"
#include "rts/profile/long_lists.hpp"

namespace mc::rts {

constexpr std::uint64_t kLeastSearchedHeapBytes = 1'000'000;

// Lists are walked only as the heap grows and once after that, so all the walks cost a multiple of the last.
void HeapHistory::note_census(const Machine& machine, std::uint64_t live_bytes) {
    const std::uint64_t record_bytes = records_.back().live_bytes;
    if (live_bytes > record_bytes + record_bytes / 16) {
        records_.push_back({live_bytes, machine.stacks.allocated_bytes()});
        has_settled_ = false;
        if (live_bytes > searched_bytes_ + searched_bytes_ / 4) note_lists(machine, live_bytes);
    } else if (!has_settled_ && census::is_near_peak(live_bytes, record_bytes)) {
        has_settled_ = true;
        note_lists(machine, live_bytes);
    }
}

void HeapHistory::note_lists(const Machine& machine, std::uint64_t live_bytes) {
    if (live_bytes < kLeastSearchedHeapBytes) return;
    searched_bytes_ = live_bytes;
    std::set<StackId> unfinished;
    for (const LongList& list : find_long_lists(machine, live_bytes)) {
        if (list.is_memo) memo_births_.insert(list.births.begin(), list.births.end());
        if (!list.is_finished) unfinished.insert(list.births.begin(), list.births.end());
    }
    for (auto& [birth, trait] : cell_traits_) trait = census::Trait::KeptList;
    for (const StackId birth : unfinished) cell_traits_[birth] = census::Trait::UnfinishedList;
}

census::Trait HeapHistory::trait_of_cells(StackId birth) const {
    const auto found = cell_traits_.find(birth);
    return found == cell_traits_.end() || memo_births_.contains(birth) ? census::Trait::None : found->second;
}

// The last record may have been seen long after it was reached, so the rate comes from the records before it. Half of
// the way up is used, since a program does other things first.
std::uint64_t HeapHistory::rise_allocated_bytes() const {
    if (records_.size() < 3) return records_.back().allocated_bytes;
    const Level& top = records_.back();
    const Level& late = records_[records_.size() - 2];
    const Level& early = *std::find_if(records_.rbegin() + 2, records_.rend(),
                                       [&](const Level& level) { return level.live_bytes <= late.live_bytes / 2; });
    const double rate = static_cast<double>(late.allocated_bytes - early.allocated_bytes) /
                        static_cast<double>(late.live_bytes - early.live_bytes);
    return std::min(top.allocated_bytes, static_cast<std::uint64_t>(rate * static_cast<double>(top.live_bytes)));
}

void HeapHistory::add_counters(const Machine& machine, census::Counters& counters) const {
    // One that never had a turn, as the finalizers of the last collection have not, might have ended at once.
    const auto is_left = [&](const Thread* thread) {
        return thread->number != 1 && !thread->has_ended() &&
               (thread == machine.registers.thread || !Link{thread->chunk().top[-1]}.is(FrameKind::Run));
    };
    counters.set(census::counter::kRiseAllocatedBytes, rise_allocated_bytes());
    counters.set(census::counter::kThreadsLeft,
                 static_cast<std::uint64_t>(std::ranges::count_if(machine.scheduler.threads(), is_left)));
    counters.set(census::counter::kWakeups, machine.statistics.wakeups);
}

}  // namespace mc::rts
