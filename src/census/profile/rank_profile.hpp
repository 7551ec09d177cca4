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
