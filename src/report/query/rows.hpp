// The query: from a key and a metric to rows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "census/profile/breakdown_names.hpp"
#include "report/query/metric.hpp"

namespace mc::report {

struct Row {
    std::string name;
    std::string module;  // These two tell rows of one name apart. A retainer set lists those of its members.
    std::string source;
    census::Figure amount;
    std::optional<census::FrameId> frame;  // The one frame that the row is about, if there is one.
};

struct Table {
    census::Breakdown key = census::Breakdown::Stack;
    census::Metric metric;
    std::size_t rank_count = 0;
    census::Figure total;
    std::uint64_t whole = 0;  // What the rows are shares of. Retainers come from a census of their own.
    std::vector<Row> rows;    // Largest first.
};

// Fails, saying why, if the profile has no such figures.
census::Result<Table> query(const census::JobProfile& job, census::Breakdown key, std::string_view metric);

// The rows alone, for a report that leaves out what a profile lacks.
std::vector<Row> rows_of(const census::JobProfile& job, census::Breakdown key, std::string_view metric = census::kLive);

// Whether any of the job's live bytes are told apart in this way. A .hp file of GHC's has only one breakdown.
bool has_breakdown(const census::JobProfile& job, census::Breakdown key);

// `usual` if the job has the metric by that key, and otherwise the first by which it has.
census::Breakdown default_key(const census::JobProfile& job, std::string_view metric, census::Breakdown usual);

std::string heading_of(const census::Metric& metric, census::Breakdown key);

double mean(const census::Figure& figure, std::size_t rank_count);
double standard_deviation(const census::Figure& figure, std::size_t rank_count);

}  // namespace mc::report
