#include "rts/foreign/memory.hpp"

namespace mc::rts {

void ForeignMemory::note_growth() {
    is_used_ = true;
    const std::uint64_t bytes = allocations_.highest_bytes();
    if (bytes <= noted_bytes_) return;
    heap_.note_c_allocation(bytes - noted_bytes_);
    noted_bytes_ = bytes;
}

void ForeignMemory::begin_collection() {
    if (!is_used_) return;
    for (const auto& [stack, bytes] : allocations_.highest())
        if (!objects_.contains(stack)) objects_.emplace(stack, &heap_.allocate_c_memory(stack));
    update_objects();
}

void ForeignMemory::run_finalizers(CFinalizers& all, std::vector<Ref>& due) {
    if (due.empty()) return;
    allocations_.count_frees_as_earlier(true);
    all.run_those_among(due);
    allocations_.count_frees_as_earlier(false);
    update_objects();
}

void ForeignMemory::end_collection() {
    if (!is_used_) return;
    allocations_.forget_highest();
    noted_bytes_ = allocations_.highest_bytes();
    update_objects();
    std::erase_if(objects_, [](const auto& entry) { return entry.second->size_bytes == 0; });
}

void ForeignMemory::update_objects() {
    Allocations::Tally tally = allocations_.highest();
    for (const auto& [stack, object] : objects_) heap_.resize_c_memory(*object, tally[stack]);
}

}  // namespace mc::rts
