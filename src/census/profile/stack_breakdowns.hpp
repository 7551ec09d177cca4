// The breakdowns that follow from stacks alone, and so apply to every metric.
#pragma once

#include <cstdint>
#include <span>
#include <vector>
#include "census/profile/rank_profile.hpp"

namespace mc::census {

constexpr bool follows_from_stacks(Breakdown breakdown) {
    return breakdown == Breakdown::CostCentre || breakdown == Breakdown::Function || breakdown == Breakdown::Line ||
           breakdown == Breakdown::Module;
}

struct BandValue {
    Band band;
    std::uint64_t value = 0;
};

// Divides one rank's values in one of those ways. No band is repeated, and none has the value 0.
std::vector<BandValue> divide_stacks(const Catalogue& catalogue, std::span<const std::uint64_t> by_stack,
                                     Breakdown breakdown);

// Adds such a breakdown of the profile's live bytes to its peak. The catalogue must have no band of it yet.
void add_to_peak(RawProfile& profile, Breakdown breakdown);

// For each stack, its innermost frame that is the user's, or else its top.
std::vector<FrameId> user_frames(const Catalogue& catalogue);

}  // namespace mc::census
