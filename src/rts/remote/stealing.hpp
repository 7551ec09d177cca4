// Finding work for a rank that has none: one of its own sparks, or else another rank's.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "rts/remote/pause.hpp"
#include "rts/remote/shipping.hpp"

namespace mc::rts::remote {

// The ranks that a thief asks, one after another, before it rests: nearest first, and a few of each distance.
class Victims {
public:
    Victims(Rank thief, const std::vector<Location>& locations);

    std::vector<Rank> next_round(std::optional<Rank> last_donor);

private:
    Rank thief_;
    std::vector<Rank> by_distance_[3];  // On its NUMA node, on its host, elsewhere.
    std::minstd_rand random_;
};

class Stealing {
public:
    // Collective.
    Stealing(Machine& machine, Link& link, SparkPool& pool, Shipping& shipping);

    // For when no thread can run.
    void find_work();

    void take_thief(Rank thief);
    void take_spark(Rank from, Reader shipment);
    void take_no_spark() { is_asking_ = false; }

    // Before a collection, which may free them.
    void forget_ended_threads();
    void close() { is_closed_ = true; }

private:
    void start(Ref spark);

    Machine& machine_;
    Link& link_;
    SparkPool& pool_;
    Shipping& shipping_;
    Victims victims_;
    std::vector<Thread*> threads_;
    std::vector<Rank> round_;  // Still to be asked, from the back.
    std::optional<Rank> last_donor_;
    Pause since_work_;
    std::uint64_t next_round_ns_ = 0;
    bool is_asking_ = false;
    bool is_closed_ = false;
};

}  // namespace mc::rts::remote
