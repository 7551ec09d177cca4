#include "report/formats/changes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "census/text/columns.hpp"
#include "report/formats/csv.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

constexpr std::size_t kRowsEachWay = 15;

// `text_of` writes how far apart the two are.
std::string signed_change(std::uint64_t before, std::uint64_t after, const auto& text_of) {
    return (after > before   ? "+"
            : after < before ? "-"
                             : "") +
           text_of(std::max(before, after) - std::min(before, after));
}

std::vector<std::string> change_cells(const Comparison& comparison, const Comparison::Row& row) {
    const std::uint64_t before = comparison.amount(row, 0);
    const std::uint64_t after = comparison.amount(row, 1);
    const auto text = [&](std::uint64_t amount) { return amount_text(comparison.metric, amount); };
    return {text(before), text(after), signed_change(before, after, text), change_share_text(comparison, row),
            comparison.label(row)};
}

// Adds the first of the rows, up to one that did not move in `direction`.
template <class Iterator>
void add_movers(census::Columns& table, const Comparison& comparison, Iterator first, Iterator last, int direction) {
    last = std::find_if(first, last, [&](const auto& row) { return comparison.growth(row) * direction <= 0; });
    const auto count = static_cast<std::size_t>(last - first);
    if (count == 0) return;
    table.add({});
    table.add({"", "", "", "", direction > 0 ? "Grew" : "Shrank"});
    std::for_each_n(first, std::min(count, kRowsEachWay),
                    [&](const auto& row) { table.add(change_cells(comparison, row)); });
    if (count > kRowsEachWay)
        table.add({"", "", "", "", fmt::format("and {} more: see --format csv", grouped_digits(count - kRowsEachWay))});
}

}  // namespace

std::string change_share_text(const Comparison& comparison, const Comparison::Row& row) {
    const std::uint64_t before = comparison.amount(row, 0);
    const std::uint64_t after = comparison.amount(row, 1);
    if ((before == 0) != (after == 0)) return before == 0 ? "new" : "gone";
    return signed_change(before, after,
                         [&](std::uint64_t distance) { return fmt::format("{:.1f}%", percent(distance, before)); });
}

std::string changes_text(const Comparison& comparison) {
    const auto described = [&](std::size_t job) {
        return fmt::format("{} ({})", comparison.jobs[job].path, counted(comparison.jobs[job].rank_count, "rank"));
    };
    census::Columns table(">>>><", "  ");
    table.add({"old", "new", "change"});
    table.add(change_cells(comparison, comparison.total));
    if (comparison.own) table.add(change_cells(comparison, *comparison.own));
    add_movers(table, comparison, comparison.rows.begin(), comparison.rows.end(), 1);
    add_movers(table, comparison, comparison.rows.rbegin(), comparison.rows.rend(), -1);
    return fmt::format("From {} to {}\n{}\n\n{}", described(0), described(1), comparison.heading(), table.text("  "));
}

std::string changes_csv(const Comparison& comparison) {
    std::string text = "name,old,new,change,module,source\n";
    for (const Comparison::Row& row : comparison.rows) {
        const std::uint64_t before = comparison.amount(row, 0);
        const std::uint64_t after = comparison.amount(row, 1);
        text += fmt::format("{},{},{},{},{},{}\n", text_cell(row.name), before, after,
                            static_cast<std::int64_t>(after - before), text_cell(row.module), text_cell(row.line));
    }
    return text;
}

}  // namespace mc::report
