// The files that exec needs, found and checked before anything starts.
#pragma once

#include <string>

#include "census/result.hpp"

namespace mc::native {

// Searches PATH as a shell does. Refuses a program into which no library can be preloaded, and says why.
census::Result<std::string> find_program(const std::string& name);

// The folder of the preloaded library and the relay: the command's own in a build tree, and relative to that once
// installed, so that an installation can be moved.
census::Result<std::string> find_native_libraries();

}  // namespace mc::native
