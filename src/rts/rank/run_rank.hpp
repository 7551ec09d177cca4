// One rank's run of a loaded program, with all that watches it: the profiler, the failure path and snapshots.
#pragma once

#include "census/incident/watch.hpp"
#include "census/reduce/collectives.hpp"
#include "rts/rank/rank_inspector.hpp"
#include "tools/run/run_options.hpp"

namespace mc::tools {

// The rank's two halves of the failure path.
struct Vigil {
    HaskellWitness witness;
    census::Watch watch{witness};
};

// Collective. It does not return if the program fails.
census::RankProfile run_rank(census::Collectives& job, rts::Machine& machine, const RunOptions& options, Vigil& vigil);

}  // namespace mc::tools
