// What a profile calls the things of a running program.
#pragma once

#include <string>

#include "census/profile/retention.hpp"
#include "rts/program/program.hpp"

namespace mc::rts {

census::Frame frame_of(const bytecode::CostCentre& centre);

// For a path from a root, in plain words. It has no span and no maker yet.
census::Step step_of(const Descriptor& descriptor);

// For -hd, -hy and -hT, in GHC's spelling.
std::string description_name(const Descriptor& descriptor);
std::string type_name(const Descriptor& descriptor);
std::string closure_type_name(const Descriptor& descriptor);

}  // namespace mc::rts
