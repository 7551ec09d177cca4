#include <algorithm>

#include "report/formats/changes.hpp"
#include "report/formats/scaling.hpp"
#include "report/html/page_data.hpp"
#include "report/query/scaling_trend.hpp"

namespace mc::report {
namespace {

using nlohmann::json;

constexpr std::size_t kDrawnChanges = 25;  // Each way.

// `verdict_of` gives what the text has in its column of change or trend.
json compared_data(const Comparison& comparison, const std::vector<const Comparison::Row*>& rows, auto verdict_of) {
    const auto row_data = [&](const Comparison::Row& row) {
        json amounts = json::array();
        for (std::size_t job = 0; job < comparison.jobs.size(); ++job) amounts.push_back(comparison.amount(row, job));
        return json{{"label", comparison.label(row)},
                    {"amounts", std::move(amounts)},
                    {"verdict", verdict_of(comparison, row)}};
    };
    json data{{"heading", comparison.heading()},
              {"unit", unit_name(comparison.metric.unit)},
              {"totals", json::array({row_data(comparison.total)})},
              {"rows", json::array()}};
    if (comparison.own) data["totals"].push_back(row_data(*comparison.own));
    for (const Comparison::Row* const row : rows) data["rows"].push_back(row_data(*row));
    for (const Comparison::Job& job : comparison.jobs)
        data["jobs"].push_back({{"path", job.path}, {"ranks", job.rank_count}});
    return data;
}

}  // namespace

json changes_data(const Comparison& comparison) {
    std::vector<const Comparison::Row*> rows;
    for (const Comparison::Row& row : comparison.rows)
        if (comparison.growth(row) != 0) rows.push_back(&row);
    const std::size_t changed = rows.size();
    if (changed > 2 * kDrawnChanges) rows.erase(rows.begin() + kDrawnChanges, rows.end() - kDrawnChanges);
    json data = compared_data(comparison, rows, change_share_text);
    data.update({{"isScaling", false}, {"leftOut", changed - rows.size()}, {"projection", ""}});
    return data;
}

json scaling_data(const Comparison& comparison) {
    const std::vector<const Comparison::Row*> rows = largest_at_scale(comparison, kScalingRows);
    json data = compared_data(comparison, rows, trend_text);
    data.update({{"isScaling", true},
                 {"leftOut", comparison.rows.size() - rows.size()},
                 {"projection", projection_text(comparison)}});
    return data;
}

}  // namespace mc::report
