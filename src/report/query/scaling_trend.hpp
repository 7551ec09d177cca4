// How amounts change with the number of ranks. The jobs of the comparison must be in order of size.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "report/query/comparison.hpp"

namespace mc::report {

struct ScalingTrend {
    enum class Kind : std::uint8_t {
        Unknown,      // Jobs of only one size have the row.
        WithinError,  // Sampling alone could have made the differences.
        Steady,
        Changing,
    };

    Kind kind = Kind::Unknown;
    std::optional<double> exponent{};  // The k that best fits amount = c * ranks^k. Only of the last two kinds.
};

ScalingTrend scaling_trend(const Comparison& comparison, const Comparison::Row& row);

// Those that are largest in the largest job come first.
std::vector<const Comparison::Row*> largest_at_scale(const Comparison& comparison, std::size_t limit);

inline constexpr double kMostProjectedRanks = 1'000'000;

// Where the highest rank's memory goes if each row keeps its trend, with as many ranks to a host as the largest job
// had.
struct Projection {
    const Comparison::Row* cause = nullptr;  // The growing row that is then largest.
    double ranks = 0;                        // At which a host is full; if none ever is, ten times the largest job's.
    std::uint64_t bytes = 0;                 // Of the highest rank then.
    bool fills_host = false;
};

// Nothing unless the comparison is of peak memory, and some row of it grows.
std::optional<Projection> project_memory(const Comparison& comparison);

}  // namespace mc::report
