// What the -hd, -hy and -hT breakdowns call an object, in GHC's spelling.
#pragma once

#include <string>

#include "rts/closure/program.hpp"

namespace mc::rts {

std::string description_name(const Descriptor& descriptor);
std::string type_name(const Descriptor& descriptor);
std::string closure_type_name(const Descriptor& descriptor);

}  // namespace mc::rts
