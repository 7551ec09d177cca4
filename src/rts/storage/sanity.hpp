// The check that -DS makes after a collection.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "rts/storage/heap.hpp"

namespace mc::rts {

// Follows every pointer from the roots. Each must lead to a well-formed object in memory that is in use and have that
// object's tag, and the invariant of Note [Generations] must hold.
class SanityCheck {
public:
    SanityCheck(const Heap& heap, const Program& program);

    // Describes the first fault, or is empty.
    std::string find_fault(std::span<Closure* const> roots);

    std::uint64_t checked_bytes() const { return checked_bytes_; }

private:
    struct BlockMarks {
        const Word* free;
        bool has_marks;
        std::vector<bool> is_visited;  // For each word.
    };

    const char* check_pointer(Ref ref);
    const char* check_object(Closure& closure);
    const char* check_frames(Closure& closure) const;
    const char* check_barrier(Closure& holder, const Ref& slot) const;

    const Heap& heap_;
    const Program& program_;
    std::unordered_map<Word, BlockMarks> blocks_;  // By address.
    std::unordered_map<Closure*, bool> anchored_;  // Whether each has been visited.
    std::unordered_set<Closure*> remembered_;
    std::vector<Closure*> unchecked_;
    std::uint64_t checked_bytes_ = 0;
};

}  // namespace mc::rts
