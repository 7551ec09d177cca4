// Divides amounts among the lines of the user's source. See Note [Lines].
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/recorder.hpp"
#include "rts/cost/stacks.hpp"

namespace mc::rts {

// `FILE:LINE` for a StackNode::line; empty if the cost centre is in no file.
std::string line_of(const bytecode::CostCentre& centre, std::uint32_t line);

class Lines {
public:
    // `first_frame` is the profile's frame for the first cost centre.
    Lines(std::span<const bytecode::CostCentre> cost_centres, census::FrameId first_frame);

    // Appends a reading for each line that has any of `by_node`. What is in no file is left out.
    void divide(const CostCentreStacks& stacks, std::span<const std::uint64_t> by_node, std::string_view metric,
                std::vector<census::Reading>& readings) const;

private:
    std::vector<census::Band> bands_;
    std::vector<std::vector<std::uint32_t>> bands_of_centres_;  // By cost centre, then by StackNode::line.
};

}  // namespace mc::rts
