// In a large graph nearly every read is a cache miss, so a pass fetches what it will need some steps ahead.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace mc::census {

inline constexpr std::uint32_t kPrefetchDistance = 32;

inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    asm volatile("");  // Or gcc takes a function that only prefetches to have no effect, and drops its calls.
}

// `for_each(visit)` gives items. Each goes to `fetch` at once, and to `use` a few items later, in the same order.
template <class Item>
void for_each_prefetched(auto&& for_each, auto&& fetch, auto&& use) {
    std::array<Item, kPrefetchDistance> waiting{};
    std::size_t count = 0;
    for_each([&](Item item) {
        fetch(item);
        Item& slot = waiting[count % waiting.size()];
        if (count++ >= waiting.size()) use(slot);
        slot = item;
    });
    for (std::size_t at = count - std::min(count, waiting.size()); at < count; ++at) use(waiting[at % waiting.size()]);
}

}  // namespace mc::census
