// The part of a census that is threads' stacks.
//
// Note [Counting stacks]
// Stacks count as live bytes once they are large enough to matter, with each frame charged to the function that waits
// in it. There are two exceptions. GHC's heap profiles leave them out without -xt, so ours do too. And forcing a chain
// of thunks turns it into a stack that is a little larger: to count that would move the peak from the moment that shows
// who holds the chain to one that does not.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "census/heap/holdings.hpp"
#include "census/heap/tally.hpp"
#include "rts/machine/machine.hpp"

namespace mc::rts {

// The frames of all threads, just after a major collection.
class FrameTally {
public:
    explicit FrameTally(const Machine& machine);

    std::uint64_t bytes() const { return bytes_; }
    std::uint64_t update_count() const { return update_count_; }

    // Each moves the frames' bytes from the stack that forked their thread, where the passes put them, to their own.
    void charge(census::Tally& tally) const;
    void charge(std::vector<census::Holding>& holdings) const;

private:
    const Machine& machine_;
    std::map<std::pair<StackId, StackId>, std::uint64_t> bytes_by_place_;  // The thread's birth, and the frame's stack.
    std::uint64_t bytes_ = 0;
    std::uint64_t update_count_ = 0;
};

// Decides whether stacks count.
class StackRule {
public:
    explicit StackRule(const Machine& machine) : machine_(machine) {}

    // At any collection: how much of the stacks a census might count.
    std::uint64_t countable_bytes();
    // Just after a major collection.
    bool decide();
    bool is_forcing_known_thunks() const;
    void note_census(const census::Tally& tally);

private:
    bool may_count() const;

    const Machine& machine_;
    std::uint64_t most_thunk_bytes_ = 0;  // In any census.
    std::uint64_t forcing_bytes_ = 0;     // Of stacks that were last found to be forcing those.
};

}  // namespace mc::rts
