// The thunks that the program has said may be worth evaluating early. The pool keeps none of them alive.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>

#include "census/profile/rank_profile.hpp"
#include "rts/machine/machine.hpp"

namespace mc::rts {
class Collector;
}

namespace mc::rts::remote {

// Each spark that a job makes meets one of the other fates, though not always on the same rank.
struct SparkCounts {
    std::uint64_t made = 0;
    std::uint64_t run = 0;         // By the rank that had it, when that was idle.
    std::uint64_t stolen = 0;      // From this rank.
    std::uint64_t fizzled = 0;     // The program needed it first.
    std::uint64_t collected = 0;   // Nothing needed it.
    std::uint64_t overflowed = 0;  // The pool was full.
    std::uint64_t dud = 0;         // It was a value already, or could not leave its rank.
};

class SparkPool {
public:
    static constexpr std::size_t kCapacity = 4096;

    explicit SparkPool(const Program& program) : program_(program) {}

    std::size_t size() const { return sparks_.size(); }

    // A new one, from `par`.
    void offer(Ref value);
    // One that has been counted as made, here or elsewhere.
    void add(Ref thunk);

    // The oldest whose evaluation has not begun, or null. The caller counts what becomes of it.
    Ref take();

    // Without counting them: they are on their way to another pool.
    void remove_if(std::predicate<Ref> auto&& has_left) { std::erase_if(sparks_, has_left); }

    void sweep(Collector& collector);
    // Counts those that are left as if they were collected now.
    void close();

    SparkCounts counts;

private:
    const Program& program_;
    std::deque<Ref> sparks_;
};

}  // namespace mc::rts::remote
