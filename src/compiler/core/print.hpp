// Core as text, for `--dump` and for tests.
#pragma once

#include <string>

#include "compiler/core/core.hpp"

namespace mc::compiler::core {

std::string print(const Module& module);

}  // namespace mc::compiler::core
