// The query: from a key and a metric to rows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "census/profile/blame.hpp"
#include "census/profile/breakdown_names.hpp"
#include "report/query/metric.hpp"

namespace mc::report {

struct Row {
    std::string name;
    std::string module;  // These two tell rows of one name apart. A retainer set lists those of its members.
    std::string source;
    census::Figure amount;
    std::optional<census::FrameId> frame;  // The one frame that the row is about, if there is one.
    std::string via{};      // Of a line: the library, MPI call or wrapper that took most of its amount, if one did.
    census::Figure live{};  // In a table of resident bytes: the row's live bytes, at their own peak.
    census::Band band{};    // That it was made from.
};

struct Table {
    census::Breakdown key = census::Breakdown::Stack;
    census::Metric metric;
    std::size_t rank_count = 0;
    census::Figure total;
    std::uint64_t whole = 0;  // What the rows are shares of, which `shares_text` explains.
    std::vector<Row> rows;    // Largest first; but of resident bytes by line, the fixed costs come last.
    bool has_live_beside = false;
};

// Fails, saying why, if the profile has no such figures.
census::Result<Table> query(const census::JobProfile& job, census::Breakdown key, std::string_view metric);

// The rows alone, for a report that leaves out what a profile lacks.
std::vector<Row> rows_of(const census::JobProfile& job, census::Breakdown key, std::string_view metric = census::kLive);

// For each of the job's stacks, the frame that its row by line is about.
std::vector<census::Blame> blames_of(const census::JobProfile& job, std::string_view metric);

// Whether any of the metric is told apart in this way. A .hp file of GHC's has only one breakdown.
bool has_breakdown(const census::JobProfile& job, census::Breakdown key, std::string_view metric = census::kLive);

// The user's line for a native program, and the cost centre for a Haskell one.
census::Breakdown usual_key(const census::JobProfile& job);

// `usual` if the job has the metric by that key, and otherwise the first by which it has.
census::Breakdown default_key(const census::JobProfile& job, std::string_view metric, census::Breakdown usual);

std::string heading_of(const census::Metric& metric, census::Breakdown key);

// As `shares are of 8.4 MB, all that was lost`.
std::string shares_text(const Table& table);

double mean(const census::Figure& figure, std::size_t rank_count);
double standard_deviation(const census::Figure& figure, std::size_t rank_count);

}  // namespace mc::report
