// From the machine's stacks and shapes to the bands of a profile.
#pragma once

#include <vector>

#include "census/heap/holdings.hpp"
#include "census/heap/tally.hpp"
#include "census/profile/recorder.hpp"
#include "rts/machine/machine.hpp"
#include "rts/profile/lines.hpp"

namespace mc::rts {

// The profile's frames are MAIN, these, and then the image's cost centres. Its stacks are MAIN, one for each of these,
// and then the rest of the machine's.
enum RuntimeStack : census::StackId { kSystemStack = 1, kCollectorStack, kProfilerStack, kIdleStack };

inline constexpr census::FrameId kFirstCostCentreFrame = 1 + kIdleStack;

// The lines of a stack are one stack in a profile.
inline census::StackId profile_stack(const CostCentreStacks& stacks, census::StackId node) {
    return node == census::kRootStack ? census::kRootStack : stacks.ordinal(static_cast<StackId>(node)) + kIdleStack;
}

std::vector<census::Reading> readings_of(const Machine& machine, const Lines& lines, const census::Tally& tally,
                                         const std::vector<census::Holding>& holdings);

}  // namespace mc::rts
