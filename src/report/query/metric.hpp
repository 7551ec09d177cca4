// The quantities that a table or a flame graph can be of.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "census/profile/job_profile.hpp"
#include "census/result.hpp"

namespace mc::report {

enum class Metric : std::uint8_t { Live, Allocation, Time };

struct MetricDescription {
    Metric metric;
    std::string_view key;  // After --metric.
    std::string_view title;
    census::Figure census::StackFigures::*individual;
    census::Figure census::StackFigures::*inherited;
    std::uint64_t census::RankTotals::*total;
};

inline constexpr std::array<MetricDescription, 3> kMetrics{{
    {Metric::Live, "live", "Live bytes", &census::StackFigures::peak_bytes, &census::StackFigures::inherited_peak_bytes,
     &census::RankTotals::peak_bytes},
    {Metric::Allocation, "alloc", "Allocated bytes", &census::StackFigures::allocated_bytes,
     &census::StackFigures::inherited_allocated_bytes, &census::RankTotals::allocated_bytes},
    {Metric::Time, "time", "Time", &census::StackFigures::ticks, &census::StackFigures::inherited_ticks,
     &census::RankTotals::ticks},
}};

constexpr const MetricDescription& description_of(Metric metric) { return kMetrics[static_cast<std::size_t>(metric)]; }

// Live bytes, unless no profile has a census.
Metric default_metric(std::span<const census::JobProfile> jobs);

// Whether any of the job's live bytes are told apart in this way. A .hp file of GHC's has only one breakdown.
bool has_breakdown(const census::JobProfile& job, census::Breakdown breakdown);

// `usual` if the job has that or no census at all, and otherwise the first that it has.
census::Breakdown default_breakdown(const census::JobProfile& job, census::Breakdown usual);

// One rank's own amounts, by stack. Time is in ticks.
std::vector<std::uint64_t> amounts_by_stack(const census::RankProfile& rank, Metric metric);

// A profile whose peak stands for the metric, in bytes or nanoseconds, so that every table of the peak serves for it.
// It is good for the given breakdown only. Fails, saying why, if the job has no such figures.
census::Result<census::JobProfile> weighed(census::JobProfile job, Metric metric, census::Breakdown breakdown);

std::string amount_text(Metric metric, std::uint64_t amount);
std::string heading_of(Metric metric, census::Breakdown breakdown);

}  // namespace mc::report
