// GHC's heap filters, which restrict a census to some of the objects.
#pragma once

#include <string>
#include <vector>

#include "census/profile/catalogue.hpp"
#include "rts/machine/machine.hpp"
#include "rts/profile/cohorts.hpp"

namespace mc::rts {

// All that a filter can ask about an object, but for its phase. Stacks are numbered as HaskellGraph does.
struct Sort {
    census::StackId birth = census::kRootStack;
    std::uint32_t shape = 0;
    const std::vector<census::StackId>* retainers = nullptr;  // Null if they were not looked for; empty for MANY.
};

bool passes_filters(const Machine& machine, const Sort& sort);
bool passes_filters(const Options& options, Phase phase);

// Every name that a filter of this kind could match in the program.
std::vector<std::string> filter_names(const Program& program, HeapFilter::By by);

}  // namespace mc::rts
