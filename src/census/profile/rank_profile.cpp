#include "census/profile/rank_profile.hpp"

namespace mc::census {

std::vector<std::uint64_t> RankProfile::by_stack(std::uint64_t Costs::*cost) const {
    std::vector<std::uint64_t> values;
    values.reserve(costs.size());
    for (const Costs& of_stack : costs) values.push_back(of_stack.*cost);
    return values;
}

std::vector<std::uint64_t> RankProfile::peak_bytes_by_stack() const {
    std::vector<std::uint64_t> values(catalogue.stacks.size(), 0);
    for (const Amount& amount : peak) {
        const Band& band = catalogue.bands[amount.band];
        if (band.breakdown == Breakdown::Stack)
            values[band.stacks.empty() ? kRootStack : band.stacks[0]] += amount.bytes;
    }
    return values;
}

}  // namespace mc::census
