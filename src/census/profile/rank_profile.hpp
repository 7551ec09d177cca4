// What one rank measured.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "census/profile/catalogue.hpp"
#include "census/profile/figure.hpp"
#include "census/profile/marks.hpp"
#include "census/profile/retention.hpp"
#include "census/profile/timeline.hpp"

namespace mc::census {

// Of one stack alone, without its children.
struct Costs {
    std::uint64_t entries = 0;
    std::uint64_t ticks = 0;
    std::uint64_t allocated_bytes = 0;

    bool operator==(const Costs&) const = default;
};

// Something that stops the program now and then.
struct Pauses {
    std::uint64_t count = 0;
    std::uint64_t total_nanoseconds = 0;
    std::uint64_t longest_nanoseconds = 0;

    void add(std::uint64_t nanoseconds) {
        ++count;
        total_nanoseconds += nanoseconds;
        longest_nanoseconds = std::max(longest_nanoseconds, nanoseconds);
    }

    bool operator==(const Pauses&) const = default;
};

// Each spark that a job makes meets one of the other fates, though not always on the same rank.
struct SparkCounts {
    std::uint64_t made = 0;
    std::uint64_t run = 0;         // By the rank that had it, when that was idle.
    std::uint64_t stolen = 0;      // From this rank.
    std::uint64_t fizzled = 0;     // The program needed it first.
    std::uint64_t collected = 0;   // Nothing needed it.
    std::uint64_t overflowed = 0;  // The pool was full.
    std::uint64_t dud = 0;         // It was a value already, or could not leave its rank.

    bool operator==(const SparkCounts&) const = default;
};

// What a Haskell rank has sent to others.
struct Traffic {
    std::uint64_t messages = 0;  // The program's own.
    std::uint64_t message_bytes = 0;
    std::uint64_t shipments = 0;  // Of sparks and of values that were fetched.
    std::uint64_t shipment_bytes = 0;
    std::uint64_t addresses = 0;       // Global addresses given out,
    std::uint64_t addresses_held = 0;  // and those whose weight has not all come back.

    bool operator==(const Traffic&) const = default;
};

// What a job keeps of every rank, however many there are.
struct RankTotals {
    Rank rank{};
    std::string host;
    std::optional<std::uint32_t> core;
    std::optional<std::uint32_t> numa_node;
    bool is_bound = false;  // To that core. If not, it is only where the rank last ran.
    std::uint32_t exit_status = 0;

    std::uint64_t end_nanoseconds = 0;
    std::uint64_t cpu_nanoseconds = 0;
    std::uint64_t ticks = 0;
    std::uint64_t allocated_bytes = 0;

    std::uint64_t peak_bytes = 0;  // The largest census.
    std::uint64_t peak_nanoseconds = 0;
    std::uint64_t retainer_peak_bytes = 0;  // The largest census that found retainer sets.
    std::uint64_t high_water_bytes = 0;     // The most that the heap held after any collection, garbage included.
    std::uint64_t max_live_bytes = 0;       // After any major collection, with or without a census.
    std::uint64_t max_stack_bytes = 0;      // Of all threads together.
    std::uint64_t max_resident_bytes = 0;

    std::uint64_t copied_bytes = 0;
    Pauses minor_collections;
    Pauses major_collections;
    Pauses censuses;
    Pauses retainer_passes;  // With the rest of each deep pass.

    // The most that was live in each of some equal parts of the rank's run. Filled in on joining a roster.
    std::vector<std::uint64_t> outline_bytes{};

    SparkCounts sparks{};
    Traffic traffic{};
    std::uint64_t host_memory_bytes = 0;  // What the host, or the rank's control group there, allows; 0 if unknown.

    bool operator==(const RankTotals&) const = default;
};

struct RankProfile {
    RankTotals totals;
    Catalogue catalogue;
    std::vector<Costs> costs{Costs{}};  // By stack.
    std::vector<Amount> peak;           // Retainers and holdings are those of `retainer_peak_bytes`.
    std::vector<Census> timeline;
    Retention retention{};  // From the deep pass that saw most; `Breakdown::Root` in `peak` is its first level.
    std::vector<Mark> marks{};

    std::vector<std::uint64_t> by_stack(std::uint64_t Costs::*cost) const;
    std::vector<std::uint64_t> peak_bytes_by_stack() const;

    bool operator==(const RankProfile&) const = default;
};

}  // namespace mc::census
