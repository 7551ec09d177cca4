// An ordered map that is looked up once for each of millions of blocks, by a key that many of them share.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace mc::native {

template <class Value>
class RecentEntries {
public:
    Value& operator[](std::uintptr_t key) {
        auto*& entry = recent_[key % kRecent];
        if (entry == nullptr || entry->first != key) [[unlikely]]
            entry = find(key);
        return entry->second;
    }

    // Entries may be changed through this, but not removed.
    auto& all() { return all_; }

private:
    using Entry = std::pair<const std::uintptr_t, Value>;

    static constexpr std::size_t kRecent = 1 << 16;

    [[gnu::noinline]] Entry* find(std::uintptr_t key) { return &*all_.try_emplace(key).first; }

    std::map<std::uintptr_t, Value> all_;
    std::vector<Entry*> recent_{kRecent, nullptr};
};

}  // namespace mc::native
