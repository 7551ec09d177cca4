// Why an object is alive.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rts/inspect/closures.hpp"

namespace mc::rts::inspect {

class ReferrerFinder {
public:
    ReferrerFinder(const Snapshot& snapshot, const ClosurePrinter& printer) : snapshot_(snapshot), printer_(printer) {}

    // Every object that points to it, each with the root that is nearest to that object.
    std::string referrers(ObjectId id, std::size_t limit);

    // A shortest path, from the object up to its root. A run of like steps, as along a list, is one line.
    std::string path(ObjectId id, std::size_t limit);

private:
    static constexpr std::uint32_t kUnreached = UINT32_MAX;

    struct Origin {
        ObjectId parent = snapshot::kNoObject;
        std::uint32_t root = kUnreached;  // Into Tables::roots.
    };

    void find_origins();
    void spread_from_roots(bool are_last_resorts);
    std::string field_of(ObjectId holder, ObjectId target) const;

    const Snapshot& snapshot_;
    const ClosurePrinter& printer_;
    std::vector<Origin> origins_;  // By id, once a question has needed them.
};

}  // namespace mc::rts::inspect
