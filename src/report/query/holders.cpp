#include "report/query/holders.hpp"

#include <algorithm>
#include <map>

#include "report/query/units.hpp"

namespace mc::report {

using census::HolderId;
using census::kWholeHeap;

Holders::Holders(const census::JobProfile& job) : job_(job), children_(job.retention.size()) {
    for (HolderId id = 1; id < size(); ++id) children_[(*this)[id].parent].push_back(id);
    for (std::vector<HolderId>& siblings : children_)
        std::ranges::stable_sort(siblings, std::greater<>(),
                                 [&](HolderId id) { return (*this)[id].retained_bytes.sum; });
}

std::vector<HolderId> Holders::path_to(HolderId id) const {
    std::vector<HolderId> path;
    for (; id != kWholeHeap; id = (*this)[id].parent) path.push_back(id);
    std::reverse(path.begin(), path.end());
    return path;
}

bool Holders::is_within(HolderId id, HolderId ancestor) const {
    while (id > ancestor) id = (*this)[id].parent;
    return id == ancestor;
}

const census::Frame* Holders::main_maker(HolderId id) const {
    std::map<census::Frame, std::uint64_t> bytes_by_maker;
    const census::Frame* best = nullptr;
    for (std::vector<HolderId> pending{id}; !pending.empty();) {
        const HolderId next = pending.back();
        pending.pop_back();
        pending.insert(pending.end(), children_[next].begin(), children_[next].end());
        const census::Frame& maker = (*this)[next].step.maker;
        if (!is_function(maker)) continue;
        const std::uint64_t bytes = bytes_by_maker[maker] += (*this)[next].own_bytes.sum;
        if (best == nullptr || bytes > bytes_by_maker[*best]) best = &maker;
    }
    // One that made next to nothing would only mislead.
    return best != nullptr && bytes_by_maker[*best] >= (*this)[id].retained_bytes.sum / 10 ? best : nullptr;
}

double Holders::thunk_percent(HolderId id) const {
    std::uint64_t bytes = 0;
    for (HolderId part = id; part < size(); ++part)
        if ((*this)[part].step.kind == census::StepKind::Thunk && is_within(part, id))
            bytes += (*this)[part].own_bytes.sum;
    return percent(bytes, (*this)[id].retained_bytes.sum);
}

std::uint64_t Holders::explained_bytes(census::Rank rank) const {
    for (const census::RankProfile& whole : job_.roster.wholes)
        if (whole.totals.rank == rank && !whole.retention.empty()) return whole.retention[kWholeHeap].retained_bytes;
    return rank_totals(job_, rank).peak_bytes;
}

double Holders::peak_percent(HolderId id) const {
    const census::Figure& bytes = (*this)[id].retained_bytes;
    return percent(bytes.max, std::max(bytes.max, explained_bytes(bytes.max_rank)));
}

std::string Holders::ranks_with(HolderId id) const {
    const std::vector<HolderId> path = path_to(id);
    const auto has_path = [&](const census::Retention& retention) {
        // The same path may be there twice, if frames were named after the deep pass.
        std::vector<std::size_t> matched(retention.size(), SIZE_MAX);
        for (HolderId own = 0; own < retention.size(); ++own) {
            const std::size_t length = matched[retention[own].parent];
            if (own == kWholeHeap) matched[own] = 0;
            if (length < path.size() && retention[own].step == (*this)[path[length]].step) matched[own] = length + 1;
        }
        return std::ranges::find(matched, path.size()) != matched.end();
    };
    const std::uint32_t count = (*this)[id].retained_bytes.positive_ranks;
    std::vector<census::Rank> ranks;
    if (count == job_.rank_count()) {
        for (const census::RankTotals& totals : job_.roster.totals) ranks.push_back(totals.rank);
    } else {
        for (const census::RankProfile& rank : job_.roster.wholes)
            if (has_path(rank.retention)) ranks.push_back(rank.totals.rank);
    }
    return ranks.size() == count ? ranks_text(ranks) : counted(count, "rank");
}

bool is_function(const census::Frame& frame) { return frame.kind == census::FrameKind::Code && !frame.label.empty(); }

const std::string& span_of(const census::Step& step) { return step.span.empty() ? step.maker.span : step.span; }

std::string name_at(const std::string& name, const std::string& span) {
    const std::string line = line_text(span);
    return line.empty() ? name : name + " (" + line + ")";
}

std::string most_text(const census::JobProfile& job, const census::Figure& bytes) {
    return size_text(bytes.max) + (job.rank_count() > 1 ? " on " + rank_text(bytes.max_rank) : "");
}

const census::RankTotals& rank_totals(const census::JobProfile& job, census::Rank rank) {
    const std::vector<census::RankTotals>& all = job.roster.totals;
    const auto found = std::ranges::lower_bound(all, rank, {}, &census::RankTotals::rank);
    return found != all.end() ? *found : all.front();
}

}  // namespace mc::report
