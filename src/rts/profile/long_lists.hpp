// The long lists that the user's code, or a CAF, keeps from the head.
#pragma once

#include <cstdint>
#include <vector>

#include "rts/machine/machine.hpp"

namespace mc::rts {

inline bool is_list_cell(const Descriptor& descriptor) {
    return descriptor.kind == Kind::Constructor && descriptor.pointer_count == 2 && descriptor.description->name == ":";
}

struct LongList {
    std::vector<StackId> births;  // Of its cells.
    bool is_finished = false;     // If not, it ends in a thunk, so whoever evaluated it so far has more to do.
    bool is_memo = false;         // It is a CAF whose own code mentions it, as a list of primes is.
};

// Just after a major collection. It looks only near the roots, and takes time in proportion to `live_bytes` at most.
std::vector<LongList> find_long_lists(const Machine& machine, std::uint64_t live_bytes);

}  // namespace mc::rts
