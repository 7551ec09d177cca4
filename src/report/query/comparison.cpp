#include "report/query/comparison.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace mc::report {
namespace {

// Two rows of one name in one profile, such as the `show` of two instances. Their extremes may be on different ranks,
// so those of the result are bounds.
census::Figure added(const census::Figure& a, const census::Figure& b, std::size_t rank_count) {
    if (a.sum == 0) return b;
    census::Figure both = a.max >= b.max ? a : b;
    both.sum = a.sum + b.sum;
    both.max = a.max + b.max;
    both.least_positive = a.min(rank_count) + b.min(rank_count);
    both.positive_ranks = std::max(a.positive_ranks, b.positive_ranks);
    return both;
}

}  // namespace

std::uint64_t Comparison::amount(const Row& row, std::size_t job) const {
    switch (statistic) {
    case Statistic::Max: return row.figures[job].max;
    case Statistic::Mean: return row.figures[job].sum / jobs[job].rank_count;
    case Statistic::Sum: break;
    }
    return row.figures[job].sum;
}

double Comparison::growth(const Row& row) const {
    return static_cast<double>(amount(row, jobs.size() - 1)) - static_cast<double>(amount(row, 0));
}

std::string Comparison::heading() const {
    constexpr std::array kMeanings{"the most on any rank", "the mean over ranks", "the sum over ranks"};
    return heading_of(metric, breakdown) + ": " + kMeanings.at(static_cast<std::size_t>(statistic));
}

census::Result<Comparison> compare(const std::vector<census::JobProfile>& jobs, const std::vector<std::string>& paths,
                                   const Question& question, census::Breakdown usual) {
    Comparison comparison;
    const std::string metric = question.metric.value_or(default_metric(jobs));
    if (metric == census::kLive) usual = default_key(jobs.front(), metric, usual);
    comparison.breakdown = question.breakdown.value_or(usual);
    comparison.statistic = question.statistic;
    comparison.total.name = "TOTAL";

    std::map<std::pair<std::string, std::string>, Comparison::Row> rows;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        census::Result<Table> table = query(jobs[index], comparison.breakdown, metric);
        if (!table) return census::Problem{paths[index] + ": " + table.problem().message};
        comparison.metric = table->metric;
        comparison.jobs.push_back({paths[index], table->rank_count});
        comparison.total.figures.push_back(table->total);
        for (const Row& row : table->rows) {
            const std::string line = row.frame ? census::line_text(row.source) : "";
            const bool is_line = table->key == census::Breakdown::Line && !line.empty();
            Comparison::Row& match = is_line ? rows[{line, ""}] : rows[{row.name, row.module}];
            if (match.figures.empty()) match.figures.resize(jobs.size());
            census::Figure& figure = match.figures[index];
            if (figure.sum == 0) std::tie(match.name, match.module, match.line) = std::tie(row.name, row.module, line);
            figure = added(figure, row.amount, table->rank_count);
        }
    }
    for (auto& [key, row] : rows) comparison.rows.push_back(std::move(row));
    std::stable_sort(comparison.rows.begin(), comparison.rows.end(),
                     [&](const auto& a, const auto& b) { return comparison.growth(a) > comparison.growth(b); });
    return comparison;
}

}  // namespace mc::report
