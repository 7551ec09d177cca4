// The biography of objects: whether, at each census, their first and their last use were still to come.
//
// Note [Cohorts]
// At a census an object is either unused or used. Whether that makes it VOID or LAG, and DRAG or USE, depends only on
// whether it is used again. So a use has to correct every census since the object's previous use. The objects that were
// counted under the same keys at the same censuses are one cohort, and each one's stamp names its cohort. A use adds
// the object's size to that cohort and clears the stamp; the corrections are worked out from the cohorts when a profile
// is wanted. The dead are never visited, and an object that dies between two censuses costs nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

namespace mc::rts {

enum class Phase : std::uint8_t { Lag, Use, Drag, Void, InherentUse };
inline constexpr const char* kPhaseNames[] = {"LAG", "USE", "DRAG", "VOID", "INHERENT_USE"};

// Whatever else the caller tells objects apart by. Dense.
using SortId = std::uint32_t;

struct Portion {
    SortId sort = 0;
    Phase phase = Phase::InherentUse;
    std::uint64_t bytes = 0;

    auto operator<=>(const Portion&) const = default;
};

class Cohorts {
public:
    using Stamp = std::uint64_t;  // 0 in a new object.

    // Objects from other ranks bring stamps that mean nothing here, so each rank needs a `salt` of its own.
    explicit Cohorts(std::uint32_t salt) : salt_(salt) {}

    // A census is `count` for each live object, and then `end_census`. An object that has no stamp is in inherent use.
    void count(Stamp* stamp, SortId sort, std::uint64_t bytes);
    void end_census();

    void note_use(Stamp& stamp, std::uint64_t bytes) {
        if (stamp > kUsedBit) leave_cohort(stamp, bytes);
        stamp = kUsedBit;
    }

    // Each census in turn, as if the program ended now.
    void replay(const std::function<void(std::span<const Portion>)>& visit) const;

private:
    using CohortId = std::uint32_t;
    using Key = std::uint32_t;  // A sort, and whether its objects are unused, used or have no stamp.

    static constexpr Stamp kUsedBit = 1;
    static constexpr CohortId kNoCohort = 0;

    struct Cohort {
        CohortId earlier = kNoCohort;  // Which its objects were in up to its first census.
        Key key = 0;
        std::uint32_t first_census = 0;
        std::uint64_t used_bytes = 0;
    };

    struct KeyedBytes {
        Key key;
        std::uint64_t bytes;
    };

    struct Count {
        std::vector<KeyedBytes> live;
        std::vector<KeyedBytes> used;  // Since the census before, by the key that they had there.
    };

    CohortId cohort_of(Stamp stamp) const;
    void leave_cohort(Stamp stamp, std::uint64_t bytes);
    static std::vector<KeyedBytes> take(std::vector<std::uint64_t>& bytes_by_key);

    std::uint32_t salt_;
    std::vector<Cohort> cohorts_{Cohort{}};  // In order of their first census.
    std::vector<Count> censuses_;
    std::unordered_map<std::uint64_t, CohortId> new_cohorts_;  // Of the census under way, by earlier cohort and key.
    std::vector<std::uint64_t> live_bytes_;                    // By key, as is the next.
    std::vector<std::uint64_t> used_bytes_;
};

}  // namespace mc::rts
