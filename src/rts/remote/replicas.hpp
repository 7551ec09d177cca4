// Large data that goes to a rank with one spark after another is sent twice, and from then on named.
//
// The sender remembers the summits of what it has sent. When one goes to the same rank again, it asks that rank to keep
// its copy under a number. It alone says when to forget that: when the original dies, has gone unused for a whole
// period between major collections, or must make room. Packets arrive in order, so none can name a copy that is gone.
#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "rts/remote/link.hpp"
#include "rts/remote/packer.hpp"
#include "rts/remote/root_table.hpp"

namespace mc::rts::remote {

class Replicas {
public:
    struct Order {
        Word number;
        std::uint32_t index;  // In the graph.
    };

    Replicas(Link& link, RootTable& roots) : link_(link), roots_(roots) {}

    // The sender's side. The first gives the number of each object that it has left outside.
    std::vector<Word> leave_outside(Rank to, Packer& packer);
    std::vector<Order> note_packed(Rank to, const Packer& packer, Word shipment);
    // A copy in a shipment that is refused may point to thunks that are back with the sender, so it cannot be named
    // yet.
    void note_answer(Rank to, Word shipment, bool was_accepted);
    void sweep(Collector& collector);
    void send_withdrawals();

    // The receiver's side.
    void keep(Rank from, Word number, Ref copy) { copies_.emplace(std::pair(from, number), Root(roots_, copy)); }
    Ref copy(Rank from, Word number) const { return copies_.at({from, number}).ref(); }
    void forget(Rank from, Word number) { copies_.erase({from, number}); }

private:
    struct Original {
        Ref object;           // Weak.
        Word number = 0;      // 0 while it has been sent only once.
        Word unanswered = 0;  // The shipment that ordered its copy, until that is accepted.
        bool is_used = true;  // In this period.

        bool can_be_named() const { return number != 0 && unanswered == 0; }
    };

    Link& link_;
    RootTable& roots_;
    std::map<Rank, std::vector<Original>> originals_;  // The most recently used come last.
    std::map<Rank, std::vector<Word>> withdrawn_;
    Word numbers_given_ = 0;
    std::uint64_t period_start_ns_ = 0;
    std::map<std::pair<Rank, Word>, Root> copies_;
};

}  // namespace mc::rts::remote
