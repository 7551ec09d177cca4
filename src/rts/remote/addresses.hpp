// What this rank keeps for others, and what others keep for it.
//
// Note [Global addresses]
// An object that another rank refers to has a slot in its owner's table of exports, and so a global address: the rank
// and the slot. Elsewhere it is stood for by a FetchMe. Each FetchMe holds a share of the slot's weight, and so does an
// address on its way in a packet. Passing an address on divides a share, which needs no word with the owner; a share of
// 1 cannot be divided, so then the FetchMe is itself exported. A rank gives a share back when it has fetched the object
// or its own collector finds the FetchMe dead, and the slot is free once all the weight is back. So each rank collects
// alone, and what cannot be freed is a cycle that passes through two ranks.
#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <vector>

#include "rts/machine/machine.hpp"
#include "rts/remote/link.hpp"
#include "rts/remote/root_table.hpp"

namespace mc::rts::remote {

using Slot = RootTable::Slot;

struct Address {
    Rank rank;
    Slot slot;
    Word weight;
};

class Addresses {
public:
    struct Loan {
        Word weight;  // That is not back yet.
        Rank first_holder;
        std::uint32_t claim = 0;      // See Note [Holders across ranks].
        bool is_wanted_here = false;  // A thunk that this rank stole or fetched, in order to evaluate it.
    };

    Addresses(Machine& machine, Link& link);

    // A new slot, with all of its weight.
    Address export_to(Rank holder, Ref object);
    // An address for `closure` that `holder` can be sent.
    Address lend_to(Rank holder, Closure& closure);
    Ref exported(Slot slot) const { return exports_[slot]; }
    Word full_weight() const { return full_weight_; }
    void take_back(Slot slot, Word weight);

    // The object itself if it is this rank's, and otherwise a new FetchMe.
    Ref import(Address address, StackId birth);
    // One with no address yet.
    FetchMe& make_fetch_me(Rank rank, StackId birth);
    void give_address(FetchMe& fetch_me, Slot slot, Word weight);
    // Its weight goes back with the next `send_releases`.
    void release(FetchMe& fetch_me);
    void release_all();
    void send_releases();

    void keep_exports(Collector& collector) { exports_.keep(collector); }
    void sweep_imports(Collector& collector);

    Loan& loan(Slot slot) { return loans_[slot]; }
    void for_each_export(std::invocable<Slot, Ref, const Loan&> auto&& visit) const {
        exports_.for_each([&](Slot slot, Ref object) { visit(slot, object, loans_[slot]); });
    }
    std::size_t export_count() const { return export_count_; }
    std::uint64_t made_count() const { return made_count_; }
    bool has_imports() const { return !young_imports_.empty() || !old_imports_.empty(); }

private:
    Machine& machine_;
    Link& link_;
    Word full_weight_;
    RootTable exports_;
    std::vector<Loan> loans_;  // By slot.
    std::size_t export_count_ = 0;
    std::uint64_t made_count_ = 0;
    std::vector<Ref> young_imports_;  // Weak. Some have become indirections.
    std::vector<Ref> old_imports_;
    std::map<Rank, Packet> releases_;
};

}  // namespace mc::rts::remote
