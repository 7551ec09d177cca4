// The reduce of a native job, which the monitors do through their ranks' MPI.
#pragma once

#include <memory>
#include <optional>

#include "census/profile/job_profile.hpp"
#include "census/reduce/collectives.hpp"

namespace mc::native {

// Waits until every rank has come to MPI_Finalize. It and each operation throw OtherEndClosed if the rank has
// died, or could not load the relay.
std::unique_ptr<census::Collectives> relayed_collectives(int socket);

// Collective. The ranks pool their frames, rank 0 alone finds the names, and then they reduce as any job does.
std::optional<census::JobProfile> reduce_unnamed(census::Collectives& job, census::Invocation invocation,
                                                 census::RankProfile mine);

}  // namespace mc::native
