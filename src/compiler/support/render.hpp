// Diagnostics as text for a terminal.
#pragma once

#include <string>
#include <unordered_map>

#include "compiler/support/diagnostics.hpp"

namespace mc::compiler {

// The text of each file that was read, as the user saved it, by the name that spans give it.
using Sources = std::unordered_map<Symbol, std::string>;

// For each error, in order of position within a file: `FILE:LINE:COLUMN: error: cause`, the source line, carets under
// the span, and the hints.
std::string render(const Diagnostics& diagnostics, const Sources& sources);

}  // namespace mc::compiler
