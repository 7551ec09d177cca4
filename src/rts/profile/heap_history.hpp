// What findings need to know that the heap at its peak does not show. No clock has a part in it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "census/profile/counters.hpp"
#include "census/profile/retention.hpp"
#include "rts/machine/machine.hpp"

namespace mc::rts {

class HeapHistory {
public:
    // Just after a major collection.
    void note_census(const Machine& machine, std::uint64_t live_bytes);

    census::Trait trait_of_cells(StackId birth) const;
    void add_counters(const Machine& machine, census::Counters& counters) const;

private:
    struct Level {
        std::uint64_t live_bytes = 0;
        std::uint64_t allocated_bytes = 0;
    };

    void note_lists(const Machine& machine, std::uint64_t live_bytes);
    std::uint64_t rise_allocated_bytes() const;

    std::vector<Level> records_{Level{}};  // Each is larger than the last by a sixteenth or more.
    std::uint64_t searched_bytes_ = 0;     // The heap in which lists were last looked for.
    bool has_settled_ = false;             // A later census found the heap as large as the last record, but no larger.
    std::map<StackId, census::Trait> cell_traits_;
    std::set<StackId> memo_births_;
};

}  // namespace mc::rts
