// Sending a shipment, and taking one in.
#include "rts/remote/shipping.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "rts/remote/unpacker.hpp"

namespace mc::rts::remote {
namespace {

constexpr Word kReplica = UINT64_MAX;

void append_counted(Packet& packet, const std::vector<Word>& words) {
    packet.push_back(words.size());
    packet.insert(packet.end(), words.begin(), words.end());
}

}  // namespace

bool Shipping::ship(Rank to, Packet packet, Ref root, bool is_stolen) {
    const Word number = sent_count_ + 1;
    packet.push_back(number);
    std::vector<Packer::Moved> moved;
    std::vector<Word> outside;
    std::vector<Word> copies;
    {
        Packer packer(machine_, packet, Packing::Moving);
        const std::vector<Word> named = replicas.leave_outside(to, packer);
        if (packer.pack(root)) return false;
        for (const Word replica : named) outside.insert(outside.end(), {kReplica, replica});
        for (Closure* closure : std::span(packer.outside()).subspan(named.size())) {
            const Address address = addresses.lend_to(to, *closure);
            outside.insert(outside.end(), {word_of(address.rank), address.slot, address.weight});
        }
        for (const Replicas::Order order : replicas.note_packed(to, packer, number)) {
            copies.insert(copies.end(), {order.number, order.index});
        }
        moved = packer.moved();
    }

    std::vector<Hole> holes = make_holes(to, moved);
    std::vector<Word> thunks;
    for (std::size_t each = 0; each < moved.size(); ++each) {
        thunks.insert(thunks.end(), {moved[each].index, holes[each].is_spark ? 1U : 0U});
    }
    for (const std::vector<Word>* list : {&outside, &thunks, &copies}) append_counted(packet, *list);
    if (!thunks.empty() || !copies.empty()) unanswered_.emplace(number, Unanswered{std::move(holes), is_stolen});
    ++sent_count_;
    sent_bytes_ += packet.size() * kWordBytes;
    link_.send(to, std::move(packet));
    return true;
}

// See Note [Revertible black holes]. A thunk that is a spark goes on being one at the other end.
std::vector<Shipping::Hole> Shipping::make_holes(Rank to, const std::vector<Packer::Moved>& moved) {
    std::vector<Hole> holes;
    std::unordered_map<const Closure*, std::size_t> hole_for;
    for (const auto& [thunk, index] : moved) {
        const std::size_t size = size_words(machine_.program, *thunk);
        Closure& original = *machine_.heap.allocate(size);
        std::copy_n(thunk->words(), size, original.words());
        original.descriptor_and_flags = thunk->descriptor();

        FetchMe& fetch_me = addresses.make_fetch_me(to, thunk->birth);
        fetch_me.original = Ref::unevaluated(&original);
        thunk->become(Kind::Indirection);
        static_cast<Indirection*>(thunk)->target = Ref::unevaluated(&fetch_me);
        machine_.heap.record_write(*thunk);
        hole_for[&fetch_me] = holes.size();
        holes.push_back({{roots_, Ref::unevaluated(&fetch_me)}, false});
    }
    if (holes.empty()) return holes;
    pool_.remove_if([&](Ref spark) {
        if (!spark->is(Kind::Indirection)) return false;
        const auto found = hole_for.find(past_indirections(spark).get());
        return found != hole_for.end() && !std::exchange(holes[found->second].is_spark, true);
    });
    return holes;
}

Ref Shipping::take_shipment(Rank from, Reader shipment, bool accepts) {
    const Word number = shipment.next();
    const std::span<Word> graph = shipment.counted_words();
    std::vector<Ref> outside;
    for (Reader list(shipment.counted_words()); !list.at_end();) {
        const Word rank = list.next();
        outside.push_back(rank == kReplica ? replicas.copy(from, list.next())
                                           : addresses.import({static_cast<Rank>(rank), list.next<Slot>(), list.next()},
                                                              sender_stack(machine_, link_, from)));
    }
    Reader thunks(shipment.counted_words());
    Reader copies(shipment.counted_words());
    if (!accepts) {
        link_.send(from, Topic::Refused, {number});  // The collector will give back the weights.
        return Ref{};
    }

    const Unpacked unpacked = unpack(machine_, link_, from, graph, Framing::OnlyData, outside);
    if (thunks.at_end() && copies.at_end()) return unpacked.root;
    Packet acceptance{word_of(Topic::Accepted), number};
    while (!thunks.at_end()) {
        const Ref thunk = unpacked.objects[thunks.next()];
        const Slot slot = addresses.export_to(from, thunk).slot;
        addresses.loan(slot).is_wanted_here = thunk.get() == unpacked.root.get();
        acceptance.push_back(slot);
        if (thunks.next() != 0) pool_.add(thunk);
    }
    while (!copies.at_end()) {
        const Word replica = copies.next();
        replicas.keep(from, replica, unpacked.objects[copies.next()]);
    }
    link_.send(from, std::move(acceptance));
    return unpacked.root;
}

void Shipping::take_acceptance(Rank from, Reader packet) {
    const Word number = packet.next();
    const auto shipment = unanswered_.extract(number);
    for (const Hole& hole : shipment.mapped().holes) {
        auto& fetch_me = hole.fetch_me.as<FetchMe>();
        addresses.give_address(fetch_me, packet.next<Slot>(), addresses.full_weight());
        if (fetch_me.gate) send_fetch(fetch_me);
    }
    if (shipment.mapped().is_stolen) ++pool_.counts.stolen;
    replicas.note_answer(from, number, true);
}

void Shipping::take_refusal(Rank from, Word number) {
    const auto shipment = unanswered_.extract(number);
    bool is_first_stolen = shipment.mapped().is_stolen;
    for (const Hole& hole : shipment.mapped().holes) {
        auto& fetch_me = hole.fetch_me.as<FetchMe>();
        const Ref original = fetch_me.original;
        resolve(fetch_me, original);
        if (std::exchange(is_first_stolen, false)) pool_.add(original);
        if (hole.is_spark) pool_.add(original);
    }
    replicas.note_answer(from, number, false);
}

}  // namespace mc::rts::remote
