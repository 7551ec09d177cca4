// One profile of what we recorded of a GHC program and what its own profiler did.
#pragma once

#include "census/profile/rank_profile.hpp"

namespace mc::native {

// GHC's live bytes and time, where it has them, take the place of ours, which know only malloc and machine code. Its
// allocation is added to ours. `from_ghc` is empty if the program wrote no files.
//
// What only the GHC heap points to would seem lost, and finalisers run after MPI_Finalize. So nothing is kept of what
// holds a block, or of what was never freed.
census::RankProfile ghc_rank_profile(const census::RankProfile& recorded, const census::RankProfile& from_ghc);

}  // namespace mc::native
