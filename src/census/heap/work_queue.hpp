// The objects that a walk has reached and has yet to go on from.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <deque>

namespace mc::census {

// First in, first out, so it stays short along a chain whichever field links it, and the cache misses of many chains
// overlap. But a neighbour of the object that was taken last goes ahead of the rest, since it is in the cache.
template <class Object, class Item = Object>
class WorkQueue {
public:
    bool empty() const { return first_ == end_ && others_.empty(); }

    void push(const Item& item) {
        if (!is_neighbour(static_cast<Object>(item)) || end_ - first_ == neighbours_.size())
            return others_.push_back(item);
        neighbours_[end_++ % neighbours_.size()] = item;
    }

    Item pop() {
        const bool has_neighbour = first_ != end_;
        const Item item = has_neighbour ? neighbours_[first_++ % neighbours_.size()] : others_.front();
        if (!has_neighbour) others_.pop_front();
        last_ = static_cast<Object>(item);
        return item;
    }

private:
    // Objects that have numbers are in order of address. A copying collector's lie in the order of a plain queue
    // anyway.
    bool is_neighbour(Object object) const {
        constexpr unsigned kReach = 16;
        if constexpr (std::unsigned_integral<Object>) return object - last_ + kReach <= 2 * kReach;
        return false;
    }

    Object last_{};
    std::array<Item, 32> neighbours_{};
    std::size_t first_ = 0;
    std::size_t end_ = 0;
    std::deque<Item> others_;
};

}  // namespace mc::census
