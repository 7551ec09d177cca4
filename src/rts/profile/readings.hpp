// From the machine's stacks and shapes to the bands of a profile.
#pragma once

#include <vector>

#include "census/heap/holdings.hpp"
#include "census/heap/tally.hpp"
#include "census/profile/recorder.hpp"
#include "rts/program/program.hpp"

namespace mc::rts {

// The profile's frames are MAIN, these, and then the image's cost centres. Its stacks are MAIN, one for each of these,
// and then the rest of the machine's.
enum RuntimeStack : census::StackId { kSystemStack = 1, kCollectorStack, kProfilerStack, kIdleStack };

constexpr census::StackId profile_stack(census::StackId machine_stack) {
    return machine_stack == census::kRootStack ? census::kRootStack : machine_stack + kIdleStack;
}

std::vector<census::Reading> readings_of(const Program& program, const census::Tally& tally,
                                         const std::vector<census::Holding>& holdings);

}  // namespace mc::rts
