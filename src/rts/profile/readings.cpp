#include "rts/profile/readings.hpp"

#include <algorithm>

#include "rts/profile/haskell_graph.hpp"
#include "rts/profile/shape_names.hpp"

namespace mc::rts {

using census::Breakdown;

std::vector<census::Reading> readings_of(const Machine& machine, const Lines& lines, const census::Tally& tally,
                                         const std::vector<census::Holding>& holdings) {
    std::vector<census::Reading> readings;
    for (census::StackId stack = 0; stack < tally.bytes_by_stack.size(); ++stack) {
        const std::uint64_t bytes = tally.bytes_by_stack[stack];
        if (bytes > 0)
            readings.push_back(
                {{.breakdown = Breakdown::Stack, .stacks = {profile_stack(machine.stacks, stack)}}, bytes});
    }
    lines.divide(machine.stacks, tally.bytes_by_stack, census::kLive, readings);
    for (std::size_t shape = 0; shape < tally.bytes_by_shape.size(); ++shape) {
        const std::uint64_t bytes = tally.bytes_by_shape[shape];
        if (bytes == 0) continue;
        const Descriptor& descriptor = machine.program.descriptors()[shape];
        readings.push_back({{.breakdown = Breakdown::Description, .name = description_name(descriptor)}, bytes});
        readings.push_back({{.breakdown = Breakdown::Type, .name = type_name(descriptor)}, bytes});
        readings.push_back({{.breakdown = Breakdown::ClosureType, .name = closure_type_name(descriptor)}, bytes});
    }
    for (const census::Holding& holding : holdings) {
        census::Band band{Breakdown::Holding,
                          holding.retainers.empty() ? census::BandKind::Many : census::BandKind::Plain};
        band.stacks.push_back(profile_stack(machine.stacks, holding.birth));
        for (const census::StackId retainer : holding.retainers)
            band.stacks.push_back(retainer == kSystemHolder ? kSystemStack : profile_stack(machine.stacks, retainer));
        std::sort(band.stacks.begin() + 1, band.stacks.end());
        readings.push_back({std::move(band), holding.bytes});
    }
    return readings;
}

}  // namespace mc::rts
