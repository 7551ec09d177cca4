// Finding what is still unevaluated in a value, so that `send` needs no NFData instance and ends on cyclic data.
//
// The library evaluates each thunk that a walk finds, and walks from its value in turn. Those walks would go through
// shared data again and again, so a long one leaves signs, at its start and at intervals, where later ones stop. As a
// walk leaves signs in proportion to its length, all of them together take time in proportion to the value.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "rts/machine/machine.hpp"

namespace mc::rts::remote {

class Frontier {
public:
    explicit Frontier(Machine& machine) : machine_(machine) {}

    // Through constructors and immutable arrays, but not into functions. The signs are the running thread's own.
    std::vector<Ref> unevaluated_in(Ref value, bool is_first_walk);
    void forget_signs();

    // A sign is an address, so it lasts until its object may move.
    void note_collection(bool is_major);

private:
    struct Signs {
        std::unordered_set<const Closure*> young;
        std::unordered_set<const Closure*> old;
    };

    Machine& machine_;
    std::unordered_map<std::uint64_t, Signs> signs_by_thread_;
    std::vector<Closure*> walked_;
};

}  // namespace mc::rts::remote
