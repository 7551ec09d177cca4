#include "meter.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#include "mpl/clock.hpp"

namespace {

std::atomic<std::uint64_t> held_bytes = 0;
std::atomic<std::uint64_t> peak_bytes = 0;

}  // namespace

void* operator new(std::size_t size) {
    void* const block = std::malloc(std::max<std::size_t>(size, 1));  // NOLINT(cppcoreguidelines-no-malloc)
    if (block == nullptr) throw std::bad_alloc();
    if (const std::uint64_t held = held_bytes += malloc_usable_size(block); held > peak_bytes) peak_bytes = held;
    return block;
}

void operator delete(void* block) noexcept {
    held_bytes -= malloc_usable_size(block);
    std::free(block);  // NOLINT(cppcoreguidelines-no-malloc)
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }

namespace mc::bench {

Cost measure(const std::function<void()>& work) {
    const std::uint64_t before = peak_bytes = held_bytes.load();
    const std::uint64_t start_ns = mpl::thread_cpu_time_ns();
    work();
    return {static_cast<double>(mpl::thread_cpu_time_ns() - start_ns) / 1e9, before, peak_bytes};
}

}  // namespace mc::bench
