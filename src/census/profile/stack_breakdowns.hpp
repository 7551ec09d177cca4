// The breakdowns that follow from stacks alone, and so apply to every metric.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/rank_profile.hpp"

namespace mc::census {

constexpr bool follows_from_stacks(Breakdown breakdown, std::string_view metric) {
    return breakdown == Breakdown::CostCentre || breakdown == Breakdown::Function || breakdown == Breakdown::Line ||
           breakdown == Breakdown::Module || (breakdown == Breakdown::Region && metric == kResident);
}

// A runtime whose frames are whole functions may measure their lines apart. Such a band has the function's frame too.
inline bool is_measured_line(const Band& band) {
    return band.breakdown == Breakdown::Line && band.frame != kRootFrame && !band.name.empty();
}

// The frame that stands for all the lines of a native frame's function: its span is the file. Any other is its own.
Frame function_of(Frame frame);

struct BandValue {
    Band band;
    std::uint64_t value = 0;
};

// Divides values of one metric in one of those ways. The catalogue must outlive it.
class StackDivider {
public:
    // `skipped` names functions to take for wrappers.
    StackDivider(const Catalogue& catalogue, Breakdown breakdown, std::string_view metric,
                 std::span<const std::string> skipped);

    // Of one rank. No band is repeated, and none has the value 0. A function's band has any one of its frames.
    std::vector<BandValue> divide(std::span<const std::uint64_t> by_stack) const;

private:
    std::vector<std::uint64_t> values_under_parts(std::span<const std::uint64_t> by_stack) const;

    const Catalogue& catalogue_;
    bool overlaps_;
    std::vector<Band> parts_;
    std::vector<std::uint32_t> parts_of_stacks_;
};

// The counter of a rank's time, less that for which a Haskell rank was idle.
inline constexpr std::string_view kComputeTime = "time.compute";

// Puts all those breakdowns of every metric in the profile's peak, in place of any that were there, since the maximum
// of a sum is not the sum of the maxima. Live bytes by module come from censuses, and are left alone, as are
// measured lines unless functions are skipped. Also
// sets the counters that follow from stacks.
void add_stack_bands(RawProfile& profile, std::span<const std::string> skipped = {});

}  // namespace mc::census
