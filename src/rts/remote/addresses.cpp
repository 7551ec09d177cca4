#include "rts/remote/addresses.hpp"

#include <algorithm>
#include <utility>

#include "rts/storage/collector.hpp"

namespace mc::rts::remote {
namespace {

constexpr Word kFullWeight = Word{1} << 56U;
constexpr Word kTestWeight = 3;

// A FetchMe is more often passed on many times than through many ranks, so it gives away far less than half.
constexpr Word kShares = 256;

}  // namespace

Addresses::Addresses(Machine& machine, Link& link)
    : machine_(machine), link_(link), full_weight_(machine.options.delay_seed ? kTestWeight : kFullWeight) {}

Address Addresses::export_to(Rank holder, Ref object) {
    const Slot slot = exports_.add(object);
    if (slot == loans_.size()) loans_.emplace_back();
    loans_[slot] = {full_weight_, holder};
    ++export_count_;
    ++made_count_;
    return {link_.rank(), slot, full_weight_};
}

Address Addresses::lend_to(Rank holder, Closure& closure) {
    if (closure.is(Kind::FetchMe)) {
        if (auto& fetch_me = static_cast<FetchMe&>(closure); fetch_me.weight > 1) {
            const Word share = std::max<Word>(fetch_me.weight / kShares, 1);
            fetch_me.weight -= share;
            return {static_cast<Rank>(fetch_me.rank), fetch_me.slot, share};
        }
    }
    return export_to(holder, Ref::unevaluated(&closure));
}

void Addresses::take_back(Slot slot, Word weight) {
    MC_ASSERT(weight <= loans_[slot].weight);
    loans_[slot].weight -= weight;
    if (loans_[slot].weight != 0) return;
    exports_.remove(slot);
    --export_count_;
}

Ref Addresses::import(Address address, StackId birth) {
    if (address.rank == link_.rank()) {
        const Ref object = exports_[address.slot];
        take_back(address.slot, address.weight);
        return object;
    }
    FetchMe& fetch_me = make_fetch_me(address.rank, birth);
    give_address(fetch_me, address.slot, address.weight);
    return Ref::unevaluated(&fetch_me);
}

FetchMe& Addresses::make_fetch_me(Rank rank, StackId birth) {
    auto& fetch_me = *static_cast<FetchMe*>(machine_.heap.allocate(kWordsOf<FetchMe>));
    fetch_me = {{descriptor_of(Kind::FetchMe), birth}, Ref{}, Ref{}, number_of(rank), 0, 0};
    machine_.stacks.allocated_words(birth) += kWordsOf<FetchMe>;
    return fetch_me;
}

void Addresses::give_address(FetchMe& fetch_me, Slot slot, Word weight) {
    fetch_me.original = Ref{};
    fetch_me.slot = slot;
    fetch_me.weight = weight;
    young_imports_.push_back(Ref::unevaluated(&fetch_me));
}

void Addresses::release(FetchMe& fetch_me) {
    if (fetch_me.weight == 0) return;
    Packet& packet = releases_[static_cast<Rank>(fetch_me.rank)];
    if (packet.empty()) packet.push_back(word_of(Topic::Release));
    packet.insert(packet.end(), {fetch_me.slot, std::exchange(fetch_me.weight, 0)});
}

void Addresses::release_all() {
    for (std::vector<Ref>* imports : {&young_imports_, &old_imports_}) {
        for (const Ref import : std::exchange(*imports, {})) {
            if (import->is(Kind::FetchMe)) release(*import.get<FetchMe>());
        }
    }
}

void Addresses::send_releases() {
    for (auto& [owner, packet] : std::exchange(releases_, {})) link_.send(owner, std::move(packet));
}

void Addresses::sweep_imports(Collector& collector) {
    std::vector<Ref> imports = std::exchange(young_imports_, {});
    if (collector.is_major()) {
        imports.insert(imports.end(), old_imports_.begin(), old_imports_.end());
        old_imports_.clear();
    }
    for (const Ref before : imports) {
        Ref import = Collector::latest(before);
        if (!import->is(Kind::FetchMe)) continue;
        if (!collector.is_alive(import)) {
            release(*import.get<FetchMe>());
            continue;
        }
        const bool is_young = collector.keep(import);
        (is_young ? young_imports_ : old_imports_).push_back(import);
    }
}

}  // namespace mc::rts::remote
