// What bounds the size of a profile, however long the job runs and however many ranks it has.
#pragma once

#include <cstddef>

namespace mc::census {

// Every rank of a job must use the same limits. Only tests change them.
struct Limits {
    std::size_t keys = 250'000;            // Stacks and bands together, in a job.
    std::size_t moments = 1'000;           // Of a timeline.
    std::size_t bands_per_census = 128;    // For each breakdown, in a rank's timeline.
    std::size_t charted_bands = 256;       // For each breakdown, in a job's timeline.
    std::size_t rank_holders = 500;        // In a rank's retention,
    std::size_t holders = 2'000;           // and in a job's.
    std::size_t marks = 1'000;             // Of a timeline.
    std::size_t whole_ranks = 64;          // A job of up to this many ranks keeps the profile of each,
    std::size_t highest_whole_ranks = 16;  // and a larger one keeps this many: those that peak highest.
    std::size_t peers = 8;                 // Of each rank, in the totals of such a larger job.
    std::size_t detailed_ranks = 65'536;   // Past this many, the peers and outlines of each shrink in proportion.
};

}  // namespace mc::census
