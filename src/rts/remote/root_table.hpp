// Objects that are kept alive from outside the heap, and found again after they have moved.
#pragma once

#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

#include "rts/closure/closure.hpp"

namespace mc::rts {
class Collector;
}

namespace mc::rts::remote {

class RootTable {
public:
    using Slot = std::uint32_t;

    Slot add(Ref ref);
    void remove(Slot slot);
    Ref operator[](Slot slot) const { return entries_[slot].ref; }

    // A minor collection visits only the entries that may be young.
    void keep(Collector& collector);

    void for_each(std::invocable<Slot, Ref> auto&& visit) const {
        for (Slot slot = 0; slot < entries_.size(); ++slot) {
            if (entries_[slot].ref) visit(slot, entries_[slot].ref);
        }
    }

private:
    struct Entry {
        Ref ref;  // Null while the slot is free.
        bool is_listed_young;
    };

    std::vector<Entry> entries_;
    std::vector<Slot> free_;
    std::vector<Slot> young_;
};

// Holds a slot for as long as it lives.
class Root {
public:
    Root(RootTable& table, Ref ref) : table_(&table), slot_(table.add(ref)) {}
    Root(Root&& other) noexcept : table_(std::exchange(other.table_, nullptr)), slot_(other.slot_) {}
    Root& operator=(Root&& other) noexcept {
        std::swap(table_, other.table_);
        std::swap(slot_, other.slot_);
        return *this;
    }
    ~Root() {
        if (table_ != nullptr) table_->remove(slot_);
    }

    Ref ref() const { return (*table_)[slot_]; }
    template <class Object>
    Object& as() const {
        return *ref().get<Object>();
    }

private:
    RootTable* table_;
    RootTable::Slot slot_;
};

}  // namespace mc::rts::remote
