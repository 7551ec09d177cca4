#include "report/formats/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "census/symbols/module_kind.hpp"
#include "census/text/columns.hpp"
#include "report/query/holders.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::HolderId;
using census::kWholeHeap;

constexpr std::size_t kShownRoots = 5;
constexpr double kLeastRootPercent = 1;    // Of the largest root.
constexpr double kLeastBranchPercent = 4;  // Of what is being explained.
constexpr std::size_t kStepWidth = 60;
constexpr std::size_t kQuoteWidth = 100;
constexpr std::size_t kDeepestIndent = 24;

// By the most on any rank as well as by the sum, so that what fills one rank of thousands is not lost.
bool is_worth(const census::Figure& part, const census::Figure& whole, double least_percent) {
    return percent(part.sum, whole.sum) >= least_percent || percent(part.max, whole.max) >= least_percent;
}

std::string step_text(const census::Holder<census::Figure>& holder) {
    std::string text = census::shortened(census::step_name(holder.step), kStepWidth);
    if (holder.objects.sum > 1) text += " x " + grouped_digits(holder.objects.sum);
    const bool is_one_chain = holder.longest_chain.sum == holder.objects.sum && holder.objects.positive_ranks == 1;
    if (holder.longest_chain.max > 2 && !is_one_chain)
        text += ", " + grouped_digits(holder.longest_chain.max) + " deep";
    return text;
}

class PathWriter {
public:
    PathWriter(const census::JobProfile& job, Detail detail)
        : job_(job), holders_(job), detail_(detail), is_shown_(holders_.size(), false) {
        for (HolderId id = 0; id < holders_.size(); ++id)
            if (const std::optional<census::SourcePlace> place = census::start_of_span(span_of(holders_[id].step)))
                paths_by_name_[std::string(census::file_name(place->path))].insert(place->path);
    }

    const Holders& holders() const { return holders_; }

    // With the path to it and its larger branches.
    void show(HolderId top) {
        for (const HolderId id : holders_.path_to(top)) is_shown_[id] = true;
        for (std::vector<HolderId> pending{top}; !pending.empty();) {
            const HolderId id = pending.back();
            pending.pop_back();
            is_shown_[id] = true;
            for (const HolderId child : holders_.children(id))
                if (detail_ == Detail::All ||
                    is_worth(holders_[child].retained_bytes, holders_[top].retained_bytes, kLeastBranchPercent))
                    pending.push_back(child);
        }
    }

    // Shows the largest, and gives the rest.
    std::vector<HolderId> show_largest(std::vector<HolderId> candidates) {
        const auto most = [&](HolderId id) { return holders_[id].retained_bytes.max; };
        std::ranges::stable_sort(candidates, std::greater<>(), most);
        std::vector<HolderId> rest;
        for (std::size_t place = 0; place < candidates.size(); ++place) {
            const bool is_large =
                place < kShownRoots && is_worth(holders_[candidates[place]].retained_bytes,
                                                holders_[candidates[0]].retained_bytes, kLeastRootPercent);
            if (is_large || detail_ == Detail::All) {
                show(candidates[place]);
            } else {
                rest.push_back(candidates[place]);
            }
        }
        return rest;
    }

    std::string text() const {
        std::string text;
        for (const HolderId root : holders_.children(kWholeHeap))
            if (is_shown_[root]) text += "\n" + heading(root) + tree(root);
        return text;
    }

    std::string remainder(const std::vector<HolderId>& rest, const std::string& noun) const {
        if (rest.empty()) return "";
        std::uint64_t bytes = 0;
        for (const HolderId id : rest) bytes += holders_[id].retained_bytes.sum;
        return fmt::format("\nNot shown without --all: {} in {}.\n", size_text(bytes), counted(rest.size(), noun));
    }

private:
    // Without the folders of an absolute path, unless they tell it from another.
    std::string place_text(const std::string& span) const {
        const std::optional<census::SourcePlace> place = census::start_of_span(span);
        const std::string line = line_text(span);
        const bool is_cut =
            line.starts_with('/') && paths_by_name_.at(std::string(census::file_name(place->path))).size() == 1;
        return is_cut ? std::string(census::file_name(line)) : line;
    }

    bool has_ranks() const { return job_.rank_count() > 1; }

    std::string heading(HolderId root) const {
        const census::Figure& bytes = holders_[root].retained_bytes;
        const std::string place = place_text(span_of(holders_[root].step));
        return fmt::format("{} retains {}, {:.0f}% of the heap{}\n",
                           census::step_name(holders_[root].step) + (place.empty() ? "" : " (" + place + ")"),
                           size_text(bytes.sum), percent(bytes.sum, holders_[kWholeHeap].retained_bytes.sum),
                           has_ranks() ? ", on " + holders_.ranks_with(root) : "");
    }

    std::vector<std::string> cells(HolderId id, std::size_t depth) const {
        const census::Holder<census::Figure>& holder = holders_[id];
        const census::Step& step = holder.step;
        std::vector<std::string> row{size_text(holder.retained_bytes.sum),
                                     std::string(2 * std::min(depth, kDeepestIndent), ' ') + step_text(holder),
                                     is_function(step.maker) ? census::shortened(step.maker.label, kStepWidth) : "",
                                     place_text(span_of(step))};
        if (has_ranks()) {
            row.push_back(most_text(job_, holder.retained_bytes));
            row.push_back(holders_.ranks_with(id));
        }
        return row;
    }

    std::string tree(HolderId root) const {
        census::Columns table(has_ranks() ? "><<<><" : "><<<", "  ");
        std::vector<std::string> titles{"retained", "through", "made by", "at"};
        if (has_ranks()) titles.insert(titles.end(), {"most", "on"});
        table.add(std::move(titles));
        census::Columns quotes("<<", "  ");
        std::set<std::string> quoted;
        for (std::vector<std::pair<HolderId, std::size_t>> pending{{root, 0}}; !pending.empty();) {
            const auto [id, depth] = pending.back();
            pending.pop_back();
            table.add(cells(id, depth));
            const std::string& span = span_of(holders_[id].step);
            if (const std::string quote = census::quoted_line(job_.sources, span);
                !quote.empty() && quoted.insert(line_text(span)).second)
                quotes.add({place_text(span), census::shortened(quote, kQuoteWidth)});
            const std::vector<HolderId>& children = holders_.children(id);
            for (auto child = children.rbegin(); child != children.rend(); ++child)
                if (is_shown_[*child]) pending.emplace_back(*child, depth + 1);
        }
        return table.text("  ") + (quoted.empty() ? "" : "\n" + quotes.text("  "));
    }

    const census::JobProfile& job_;
    Holders holders_;
    Detail detail_;
    std::vector<bool> is_shown_;
    std::map<std::string, std::set<std::string>> paths_by_name_;
};

std::string scope_text(const census::JobProfile& job) {
    const std::uint64_t seen_bytes = job.retention[kWholeHeap].retained_bytes.sum;
    std::uint64_t peak_bytes = 0;
    for (const census::RankTotals& rank : job.roster.totals) peak_bytes += rank.peak_bytes;
    std::string text = fmt::format("{}: what keeps {} alive", job.invocation.program, size_text(seen_bytes));
    if (job.rank_count() > 1) text += " on " + counted(job.rank_count(), "rank");
    if (percent(seen_bytes, peak_bytes) >= 90)
        return text + (job.rank_count() > 1 ? ", each at its peak\n" : " at the peak\n");
    return text + fmt::format(", on the way to a peak of {}\n", size_text(peak_bytes));
}

// In a Python program: `rows` and `load` for `local rows of load`, `mesh` and `Mesh` for `.mesh: Mesh`.
std::vector<std::string> python_names_in(const census::Step& step) {
    const std::string& name = step.name;
    if (step.kind == census::StepKind::Global) return {name.substr(name.rfind('.') + 1)};
    const bool is_root = step.kind == census::StepKind::Runtime;
    const std::size_t middle = name.find(is_root ? " of " : ": ");
    if (middle == std::string::npos || (!is_root && step.kind != census::StepKind::Data)) return {};
    std::string first = name.substr(0, middle);
    first.erase(0, first.starts_with("['") ? 2 : first.starts_with('.') ? 1 : first.rfind(' ') + 1);
    if (first.ends_with("']")) first.resize(first.size() - 2);
    return {first, name.substr(name.rfind(' ') + 1)};
}

// All that a user might call it.
std::vector<std::string> names_of(const census::Step& step) {
    std::vector<std::string> names{step.name, census::step_name(step), step.name.substr(0, step.name.find(" ("))};
    if (step.kind == census::StepKind::Caf) names.push_back("Main." + step.name);
    if (const std::size_t quote = step.name.find('"'); quote != std::string::npos)
        names.push_back(step.name.substr(quote + 1, step.name.size() - quote - 2));
    if (step.kind == census::StepKind::Caf) names.push_back(step.name.substr(step.name.rfind('.') + 1));
    if (is_function(step.maker)) {
        const std::string& label = step.maker.label;
        names.insert(names.end(), {label, step.maker.module + "." + label, label.substr(0, label.find_first_of(".("))});
    }
    std::ranges::copy(python_names_in(step), std::back_inserter(names));
    std::erase(names, "");
    return names;
}

}  // namespace

std::string largest_paths(const census::JobProfile& job, Detail detail) {
    PathWriter writer(job, detail);
    const std::vector<HolderId> rest = writer.show_largest(writer.holders().children(kWholeHeap));
    return scope_text(job) + writer.text() + writer.remainder(rest, "smaller root");
}

std::optional<std::string> paths_to(const census::JobProfile& job, const std::string& name, Detail detail) {
    PathWriter writer(job, detail);
    const Holders& holders = writer.holders();
    std::vector<HolderId> outermost;
    std::vector<bool> is_covered(holders.size(), false);
    for (HolderId id = 1; id < holders.size(); ++id) {
        const std::vector<std::string> names = names_of(holders[id].step);
        is_covered[id] = is_covered[holders[id].parent] || std::ranges::find(names, name) != names.end();
        if (is_covered[id] && !is_covered[holders[id].parent]) outermost.push_back(id);
    }
    if (outermost.empty()) {
        const bool is_a_function = std::ranges::count(job.catalogue.frames, name, &census::Frame::label) > 0;
        if (is_a_function) return fmt::format("{} made and held next to nothing of the heap at its peak.\n", name);
        return std::nullopt;
    }
    const std::vector<HolderId> rest = writer.show_largest(std::move(outermost));
    return scope_text(job) + writer.text() + writer.remainder(rest, "smaller place");
}

std::vector<std::string> holder_names(const census::JobProfile& job) {
    std::vector<std::string> known;
    for (HolderId id = 1; id < job.retention.size(); ++id)
        for (std::string& name : names_of(job.retention[id].step)) known.push_back(std::move(name));
    return known;
}

}  // namespace mc::report
