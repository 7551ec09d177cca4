// The thunks that the program has said may be worth evaluating early. The pool keeps none of them alive.
#pragma once

#include <concepts>
#include <cstddef>
#include <deque>

#include "census/profile/rank_profile.hpp"
#include "rts/machine/machine.hpp"

namespace mc::rts {
class Collector;
}

namespace mc::rts::remote {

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

    census::SparkCounts counts;

private:
    const Program& program_;
    std::deque<Ref> sparks_;
};

}  // namespace mc::rts::remote
