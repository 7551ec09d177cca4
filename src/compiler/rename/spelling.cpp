#include "compiler/rename/spelling.hpp"

#include <algorithm>
#include <numeric>

#include "compiler/syntax/node.hpp"

namespace mc::compiler {
namespace {

constexpr std::size_t kLongestCompared = 64;

}  // namespace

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

void ClosestSpelling::consider(Symbol candidate, const Span& where) {
    const std::string_view written = written_.view();
    const std::string_view text = candidate.view();
    const std::size_t allowed = std::min<std::size_t>((written.size() + 2) / 4, 3);
    if (candidate == written_ || written.size() > kLongestCompared) return;
    if (text.size() > written.size() + allowed || written.size() > text.size() + allowed) return;
    if (ast::is_operator_spelling(text) != ast::is_operator_spelling(written)) return;
    const std::size_t distance = edit_distance(written, text);
    if (distance > allowed || distance >= best_distance_) return;
    best_ = candidate;
    best_span_ = where;
    best_distance_ = distance;
}

void ClosestSpelling::add_hint_to(Diagnostic& error, Symbol qualifier) const {
    if (best_.empty()) return;
    const std::string name = quote(ast::Ident{{}, {Symbol(), best_}, qualifier}.spelling());
    error.add_hint(best_span_, "did you mean " + name + (best_span_.file.empty() ? "?" : ", defined here?"));
}

}  // namespace mc::compiler
