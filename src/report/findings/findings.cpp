#include "report/findings/findings.hpp"

#include <algorithm>

#include "report/findings/culprits.hpp"
#include "report/findings/trends.hpp"
#include "report/query/holders.hpp"

namespace mc::report {
namespace {

// Of several findings of one kind about one line, only the first is worth reading.
void drop_repeats(std::vector<Finding>& found) {
    std::vector<Finding> distinct;
    for (Finding& finding : found) {
        const auto is_same = [&](const Finding& other) {
            return other.kind == finding.kind && line_text(other.span) == line_text(finding.span);
        };
        if (std::ranges::none_of(distinct, is_same)) distinct.push_back(std::move(finding));
    }
    found = std::move(distinct);
}

bool explains(const census::JobProfile& job, const std::vector<Finding>& found, const census::Frame& maker) {
    const Holders holders(job);
    return std::ranges::any_of(found, [&](const Finding& finding) {
        const census::Frame* const made_by = finding.holder ? holders.main_maker(*finding.holder) : nullptr;
        return made_by != nullptr && *made_by == maker;
    });
}

}  // namespace

std::vector<Finding> findings(const census::JobProfile& job) {
    const std::optional<Growth> growth = steady_growth(job);
    const census::Frame* const growing = growth ? &job.catalogue.frames[growth->maker] : nullptr;

    std::vector<Finding> found = culprits(job, growing);
    if (growth && !explains(job, found, *growing))
        if (std::optional<Finding> finding = growth_finding(job, *growth)) found.push_back(std::move(*finding));
    std::ranges::stable_sort(found, std::greater<>(), [](const Finding& finding) { return finding.bytes.max; });
    drop_repeats(found);

    // It comes last, since a cause says more than where it shows, but it is never crowded out.
    std::optional<Finding> imbalance = imbalance_finding(job);
    found.resize(std::min(found.size(), kMaxFindings - (imbalance ? 1 : 0)));
    if (imbalance) found.push_back(std::move(*imbalance));
    for (Finding& finding : found) finding.quote = census::quoted_line(job.sources, finding.span);
    return found;
}

}  // namespace mc::report
