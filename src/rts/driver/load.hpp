// From an image to a machine that is ready to run.
#pragma once

#include <memory>

#include "rts/machine/machine.hpp"

namespace mc::rts {

// Uses the JIT if the options and the system allow it, and otherwise the interpreter. The image must outlive the
// machine. Throws std::runtime_error for a program that is past one of the runtime's limits.
std::unique_ptr<Machine> load_machine(const bytecode::Image& image, const Options& options);

}  // namespace mc::rts
