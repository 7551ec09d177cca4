// Asking for what a FetchMe stands for, and answering. The answer is whatever the object now is: a value; a thunk,
// which moves to the rank that needs it, unless it came here to be evaluated; or another address, if it has moved on.
#include "rts/machine/byte_arrays.hpp"
#include "rts/remote/shipping.hpp"
#include "rts/threads/mvar.hpp"
#include "rts/threads/thread.hpp"

namespace mc::rts::remote {
namespace {

std::string value_text(const FetchMe& fetch_me) {
    const std::string rank = std::to_string(fetch_me.rank);
    if (fetch_me.original) return "a thunk that is on its way to rank " + rank;
    return "a value on rank " + rank + ", at global address " + rank + ":" + std::to_string(fetch_me.slot);
}

}  // namespace

MVar& make_gate(Machine& machine) {
    auto& gate = machine.make<MVar>(Kind::MVar);
    gate.value = gate.waiters = Ref{};
    gate.taker = MVar::kAnotherRank;
    return gate;
}

Thread& spawn_evaluator(Machine& machine, Ref thunk, std::string_view label) {
    machine.registers.set_stack(thunk->birth);
    Thread& thread = spawn(machine, thunk, Masking::Unmasked);
    pop_frame(machine, thread);
    push_frame(thread, FrameKind::Evaluate, thread.birth, {thunk.bits});
    thread.label = make_text(machine, label);
    machine.heap.record_write(thread);
    return thread;
}

Next Shipping::demand(FetchMe& fetch_me) {
    if (!fetch_me.gate) {
        fetch_me.gate = Ref::unlifted(&make_gate(machine_));
        machine_.heap.record_write(fetch_me);
        if (!fetch_me.original) send_fetch(fetch_me);
    }
    push_frame(machine_, FrameKind::Evaluate, {Ref::unevaluated(&fetch_me).bits});
    return read_mvar(machine_, *fetch_me.gate.get<MVar>());
}

void Shipping::send_fetch(FetchMe& fetch_me) {
    if (is_closed_) return;
    awaited_.emplace(++tickets_given_, Root(roots_, Ref::unevaluated(&fetch_me)));
    link_.send(static_cast<Rank>(fetch_me.rank), Topic::Fetch, {fetch_me.slot, tickets_given_});
}

void Shipping::take_value(Rank from, Reader packet) {
    const auto awaited = awaited_.extract(packet.next());
    const Ref value = past_indirections(take_shipment(from, packet, true));
    auto& fetch_me = awaited.mapped().as<FetchMe>();
    resolve(fetch_me, value.get() == &fetch_me ? failure(bytecode::WellKnown::NonTermination) : value);
}

void Shipping::resolve(FetchMe& fetch_me, Ref target) {
    const Ref gate = fetch_me.gate;
    addresses.release(fetch_me);
    fetch_me.become(Kind::Indirection);
    Ref::unevaluated(&fetch_me).get<Indirection>()->target = target;
    machine_.heap.record_write(fetch_me);
    if (gate) try_put_mvar(machine_, *gate.get<MVar>(), machine_.program.nothing());
}

Ref Shipping::failure(bytecode::WellKnown exception) {
    auto& failure = machine_.make<Failure>(Kind::Failure);
    failure.exception = machine_.program.well_known(exception);
    return Ref::unevaluated(&failure);
}

void Shipping::take_fetch(Rank from, Reader packet) {
    fetches_.push_back({from, packet.next<Slot>(), packet.next(), false});
}

void Shipping::answer_fetches() {
    if (!is_closed_) fetches_.remove_if([&](Fetch& fetch) { return answer(fetch); });
}

bool Shipping::answer(Fetch& fetch) {
    const Ref object = past_indirections(addresses.exported(fetch.slot));
    if (object->is(Kind::BlackHole)) {
        fetch.has_evaluator = false;
        return false;
    }
    const bool is_stand_in = object->is(Kind::FetchMe);
    if (is_stand_in && object.get<FetchMe>()->original) return false;
    // An address for a FetchMe that cannot divide its weight would lead straight back here.
    const bool is_stuck = object->is(Kind::Suspension) || (is_stand_in && object.get<FetchMe>()->weight <= 1);
    const bool is_finished = object.is_evaluated() || object->is(Kind::Failure);
    if (fetch.has_evaluator && !is_finished) return false;
    // A thunk that several ranks want would otherwise go round them, with all its data, until one had time to start it.
    const bool stays = is_stuck || (!is_finished && !is_stand_in && addresses.loan(fetch.slot).is_wanted_here);

    const Packet heading{word_of(Topic::Value), fetch.ticket};
    if (!stays && ship(fetch.from, heading, object, false)) return true;
    if (is_finished) return ship(fetch.from, heading, failure(bytecode::WellKnown::Immovable), false);
    spawn_evaluator(machine_, object, "for rank " + std::to_string(number_of(fetch.from)));
    fetch.has_evaluator = true;
    return false;
}

std::optional<std::string> Shipping::describe_wait(Ref gate) const {
    for (const auto& [ticket, fetch_me] : awaited_) {
        if (fetch_me.as<FetchMe>().gate == gate) return value_text(fetch_me.as<FetchMe>());
    }
    for (const auto& [number, shipment] : unanswered_) {
        for (const Hole& hole : shipment.holes) {
            if (hole.fetch_me.as<FetchMe>().gate == gate) return value_text(hole.fetch_me.as<FetchMe>());
        }
    }
    return std::nullopt;
}

}  // namespace mc::rts::remote
