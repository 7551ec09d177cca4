// A-normal form as text, for `-ddump-anf` and for messages about our own faults.
#pragma once

#include <string>

#include "compiler/anf/anf.hpp"

namespace mc::compiler::anf {

std::string print(const Name& name, const Object& object);

}  // namespace mc::compiler::anf
