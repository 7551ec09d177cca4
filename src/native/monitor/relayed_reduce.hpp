// The reduce of a native job, which the monitors do through their ranks' MPI.
#pragma once

#include <memory>
#include <optional>

#include "census/profile/job_profile.hpp"
#include "census/reduce/collectives.hpp"
#include "supervisor/rank_inspector.hpp"
#include "supervisor/supervisor.hpp"

namespace mc::native {

// Waits until the rank has tried. It may be out of descriptors, or have died.
bool has_loaded_relay(int socket);

// Once all ranks have agreed. Both, and each operation, throw OtherEndClosed if the rank has died or has given up.
std::unique_ptr<census::Collectives> relayed_collectives(int socket);
void dismiss_relay(int socket);

// Collective. The ranks pool their frames, rank 0 alone finds the names, and then they reduce as any job does.
std::optional<census::JobProfile> reduce_unnamed(census::Collectives& job, census::Invocation invocation,
                                                 census::RawProfile mine);

// Collective. `delivery` is rank 0's.
supervisor::MergeRecord agree_on_record(census::Collectives& job, const supervisor::Delivery& delivery,
                                        bool shares_journal);

// Whether a rank has used so much since the reduce that it is worth merging again.
bool has_grown(const census::RankTotals& merged, const census::RankTotals& last);

}  // namespace mc::native
