// Why this rank keeps what it keeps for others.
//
// Note [Holders across ranks]
// An export is a root, and only the rank that holds its address knows why that is alive. So a job census stops all
// ranks and waits until nothing is on the way. Each rank then walks its heap from its own roots, and for each FetchMe
// that it finds sends the owner a claim: the path so far, and the nearest retainer on it. The owner walks on from that
// export, and so on until no claim is on the way. An export that nobody has claimed is garbage in a cycle. Claims are
// kept for the rank's own later censuses, in which only the newer exports are unexplained.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "rts/machine/peers.hpp"
#include "rts/remote/addresses.hpp"

namespace mc::rts::remote {

struct Claim {
    std::vector<census::Step> path;
    StackId retainer;

    auto operator<=>(const Claim&) const = default;
};

Holding make_holding(Claim claim, std::span<const Ref> objects);

class Holders {
public:
    Holders(Machine& machine, Link& link, Addresses& addresses)
        : machine_(machine), link_(link), addresses_(addresses) {}

    std::vector<Holding> holdings() const;

    // Whether much of this heap is held for exports that nobody has had a chance to claim.
    static bool is_unexplained(const census::Retention& retention);

    void take_claim(Reader packet);
    // Collective, just after a major collection on a quiet job. `poll` is as for Link::settle.
    void resolve(const std::function<bool()>& poll);

private:
    struct Received {
        Claim claim;
        std::vector<Slot> slots;
    };

    void send_claim(Rank owner, const Claim& claim, const std::vector<Slot>& slots);

    Machine& machine_;
    Link& link_;
    Addresses& addresses_;
    std::vector<Claim> claims_;  // By Loan::claim, less one.
    std::vector<Received> received_;
};

}  // namespace mc::rts::remote
