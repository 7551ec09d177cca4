// The roots that other ranks are the reason for, as a census sees them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "census/profile/retention.hpp"
#include "rts/machine/machine.hpp"

namespace mc::rts {
namespace remote {

// Objects that are alive for one reason.
struct Holding {
    std::vector<census::Step> path;  // From a root, on whichever rank that is.
    std::unique_ptr<Word[]> memory;

    // Of the objects. It is outside the heap, and is a retainer that was born where the real one was.
    Array& array() const { return *reinterpret_cast<Array*>(memory.get()); }
};

}  // namespace remote

// Only valid just after a major collection, and for one retainer pass.
std::span<const remote::Holding> holdings_for_ranks(const Machine& machine);

}  // namespace mc::rts
