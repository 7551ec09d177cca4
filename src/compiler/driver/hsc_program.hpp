// Translates a .hsc file into the C program that prints its Haskell, as hsc2hs does.
#pragma once

#include <string>
#include <string_view>

namespace mc::compiler {

// Each line of the Haskell keeps its number. The C compiler's messages name `path`, and it is the C compiler that
// refuses an unknown directive.
std::string hsc_program(std::string_view source, const std::string& path);

}  // namespace mc::compiler
