// What a rank's time in MPI is a share of.
#pragma once

#include "census/profile/rank_profile.hpp"

namespace mc::census {

// From the end of MPI_Init to the start of MPI_Finalize, since neither of those is timed.
inline constexpr std::string_view kMpiSpan = "mpi.span_ns";

// The part of that span in which the main thread was neither running nor waiting for a core.
inline constexpr std::string_view kBlockedInSpan = "mpi.blocked_ns";

// The whole run, for a rank that has no such counter.
inline std::uint64_t mpi_span_of(const RankTotals& rank) {
    const std::uint64_t span = rank.counters[kMpiSpan];
    return span > 0 ? span : rank.end_nanoseconds;
}

}  // namespace mc::census
