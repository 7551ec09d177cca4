// A breakdown of the peak as a table, which the text, CSV and JSON reports share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/breakdown_names.hpp"
#include "census/profile/job_profile.hpp"

namespace mc::report {

using census::BreakdownName;
using census::kBreakdownNames;

struct Row {
    std::string name;
    std::string module;  // These two tell rows of one name apart. A retainer set lists those of its members.
    std::string source;
    census::Figure bytes;
    std::optional<census::FrameId> frame;  // The one frame that the row is about, if there is one.
};

// Largest first.
std::vector<Row> rows_of(const census::JobProfile& job, census::Breakdown breakdown);

// One of the ranks' totals, over all of them.
template <class Total>
census::Figure over_ranks(const census::JobProfile& job, Total total) {
    census::Figure figure;
    for (const census::RankTotals& rank : job.roster.totals)
        figure = merge(figure, census::Figure::of(rank.rank, total(rank)));
    return figure;
}

inline census::Figure over_ranks(const census::JobProfile& job, std::uint64_t census::RankTotals::*total) {
    return over_ranks(job, [total](const census::RankTotals& rank) { return rank.*total; });
}

// The sums over ranks of each frame's individual costs.
std::vector<census::Costs> costs_by_frame(const census::JobProfile& job);

double mean(const census::Figure& figure, std::size_t rank_count);
double standard_deviation(const census::Figure& figure, std::size_t rank_count);

}  // namespace mc::report
