#include "census/text/spelling.hpp"

#include <algorithm>
#include <numeric>

namespace mc::census {
namespace {

// Counts insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            const bool is_swap = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (is_swap) row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

std::string_view without_dashes(std::string_view word) {
    return word.substr(std::min(word.size(), word.find_first_not_of('-')));
}

}  // namespace

// A name is close if a third of its letters would mend it, or if it is what was written with more at the end.
std::string suggest_name(std::string_view written, const std::vector<std::string>& names) {
    const std::string_view bare = without_dashes(written);
    const std::string* closest = nullptr;
    std::size_t least = (bare.size() + 1) / 3 + 1;
    for (const std::string& name : names) {
        const bool is_abbreviated = bare.size() > 2 && without_dashes(name).starts_with(bare);
        const std::size_t distance = is_abbreviated ? 1 : edit_distance(bare, without_dashes(name));
        if (distance >= least) continue;
        closest = &name;
        least = distance;
    }
    return closest == nullptr ? "" : "; did you mean " + *closest + "?";
}

}  // namespace mc::census
