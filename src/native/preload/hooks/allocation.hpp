// What the hooks that allocate have in common.
#pragma once

#include <cstddef>
#include <utility>

#include "native/preload/tracker/sampler.hpp"
#include "native/preload/tracker/tracker.hpp"

namespace mc::native {

// What the allocator asks of other hooks meanwhile is not the program's doing.
template <class Allocate>
[[gnu::noinline]] void* allocate_and_record(std::size_t bytes, Allocate allocate) {
    const bool was_busy = std::exchange(this_thread.is_busy, true);
    void* const block = allocate();
    this_thread.is_busy = was_busy;
    record_allocation(block, bytes);
    return block;
}

// The usual path is a comparison, a subtraction and a jump to the allocator.
template <class Allocate>
[[gnu::always_inline]] inline void* allocate_sampled(std::size_t bytes, Allocate allocate) {
    return passes_over(this_thread, bytes) ? allocate() : allocate_and_record(bytes, allocate);
}

// For a function that may call malloc, may throw, or may do neither: the block counts here unless a hook saw it go by.
template <class Allocate>
void* allocate_unless_seen(std::size_t bytes, Allocate allocate) {
    const auto progress = [] { return std::pair(this_thread.bytes_to_sample, this_thread.slow_calls); };
    const auto before = progress();
    void* const block = allocate();
    if (progress() == before && !passes_over(this_thread, bytes)) record_allocation(block, bytes);
    return block;
}

inline void before_release(const void* block) {
    if (may_be_recorded(block)) [[unlikely]]
        record_release(block);
}

}  // namespace mc::native
