// What a process that has GHC's runtime tells its monitor. See Note [GHC's files] in monitor/ghc_files.hpp.
#pragma once

#include <array>
#include <cstdint>

#include "native/protocol/block.hpp"

namespace mc::native {

struct GhcState {
    Extent heap;                  // The addresses that the runtime has reserved. Empty in any other program.
    std::array<char, 4096> path;  // Of `Call::OpeningGhcFile`: the one that is asked for, and then the one to use.
};

}  // namespace mc::native
