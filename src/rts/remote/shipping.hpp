// Moving part of the heap to another rank, and fetching what a FetchMe stands for.
//
// Note [Revertible black holes]
// A thunk that is packed must not be evaluated here as well, yet it has no address there until the receiver answers,
// and the receiver may refuse it. So it becomes a FetchMe with no address, which holds a copy of the thunk. Whoever
// needs it waits. Acceptance gives it its address and drops the copy; refusal makes it an indirection to the copy.
//
// A shipment is its number, a graph, and three counted lists: what is outside the graph (rank, slot and weight, or
// kReplica and a number), the thunks that moved (index, and whether it is a spark), and the copies to keep.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rts/remote/addresses.hpp"
#include "rts/remote/replicas.hpp"
#include "rts/remote/spark_pool.hpp"
#include "rts/threads/stack.hpp"

namespace mc::rts::remote {

class Shipping {
public:
    Shipping(Machine& machine, Link& link, RootTable& roots, RootTable& copies, SparkPool& pool)
        : addresses(machine, link),
          replicas(link, copies),
          machine_(machine),
          link_(link),
          roots_(roots),
          pool_(pool) {}

    // Appends a shipment to `packet` and sends that, unless `root` holds something that cannot leave.
    bool ship(Rank to, Packet packet, Ref root, bool is_stolen);
    // Gives its root, or null if it is refused.
    Ref take_shipment(Rank from, Reader shipment, bool accepts);
    void take_acceptance(Rank from, Reader packet);
    void take_refusal(Rank from, Word number);

    // The running thread needs its value.
    Next demand(FetchMe& fetch_me);
    void take_fetch(Rank from, Reader packet);
    void take_value(Rank from, Reader packet);
    // Answers each fetch whose object is not being evaluated.
    void answer_fetches();

    // From now on nothing is fetched, and the addresses that this rank holds may all be released.
    void close() { is_closed_ = true; }

    std::uint64_t sent_count() const { return sent_count_; }
    std::uint64_t sent_bytes() const { return sent_bytes_; }
    bool is_awaiting() const { return !awaited_.empty() || !unanswered_.empty(); }
    std::optional<std::string> describe_wait(Ref gate) const;

    Addresses addresses;
    Replicas replicas;

private:
    struct Hole {
        Root fetch_me;
        bool is_spark;
    };

    struct Unanswered {
        std::vector<Hole> holes;
        bool is_stolen;  // The first hole is.
    };

    struct Fetch {
        Rank from;
        Slot slot;
        Word ticket;
        bool has_evaluator;
    };

    std::vector<Hole> make_holes(Rank to, const std::vector<Packer::Moved>& moved);
    void send_fetch(FetchMe& fetch_me);
    void resolve(FetchMe& fetch_me, Ref target);
    bool answer(Fetch& fetch);
    Ref failure(bytecode::WellKnown exception);

    Machine& machine_;
    Link& link_;
    RootTable& roots_;
    SparkPool& pool_;
    std::map<Word, Unanswered> unanswered_;
    std::uint64_t sent_count_ = 0;
    std::uint64_t sent_bytes_ = 0;
    std::map<Word, Root> awaited_;  // By ticket.
    Word tickets_given_ = 0;
    std::list<Fetch> fetches_;
    bool is_closed_ = false;
};

// An empty MVar.
MVar& make_gate(Machine& machine);

// A runnable thread that only evaluates `thunk`. An exception ends it silently, and stays in the thunk for others.
Thread& spawn_evaluator(Machine& machine, Ref thunk, std::string_view label);

}  // namespace mc::rts::remote
