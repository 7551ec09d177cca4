#include "report/findings/heap_evidence.hpp"

#include <algorithm>
#include <cctype>

#include "report/query/metric.hpp"
#include "report/query/units.hpp"

namespace mc::report {

using census::HolderId;
using census::kWholeHeap;

bool HeapEvidence::has_share(const census::Figure& bytes, std::uint64_t least_bytes, double least_percent) const {
    return bytes.max >= least_bytes && percent(bytes.max, explained_bytes(bytes.max_rank)) >= least_percent;
}

HolderId HeapEvidence::nearest_above(HolderId id, const Test& test) const {
    do {
        id = (*this)[id].parent;
    } while (id != kWholeHeap && !test(id));
    return id;
}

double HeapEvidence::percent_in(HolderId id, const Test& test) const {
    std::uint64_t bytes = 0;
    for (HolderId part = id; part < size(); ++part)
        if (is_within(part, id) && test(part)) bytes += (*this)[part].own_bytes.sum;
    return percent(bytes, (*this)[id].retained_bytes.sum);
}

// Of those that are not small, the one on the earliest line stands for all: which is largest depends on the moment.
HolderGroup HeapEvidence::group_of(const Test& test) const {
    std::vector<HolderId> members;
    for (HolderId id = 1; id < size(); ++id)
        if (test(id) && nearest_above(id, test) == kWholeHeap) members.push_back(id);
    if (members.empty()) return {};

    const auto most = [&](HolderId id) { return (*this)[id].retained_bytes.max; };
    const auto line = [&](HolderId id) {
        return census::start_of_span(span_of(step(id))).value_or(census::SourcePlace{}).line;
    };
    const HolderId top = std::ranges::max(members, {}, most);
    HolderGroup group{top, (*this)[top].retained_bytes};
    for (const HolderId id : members) {
        const census::Holder<census::Figure>& member = (*this)[id];
        if (id != top) group.retained_bytes.sum += member.retained_bytes.sum;
        if (member.retained_bytes.max_rank != group.retained_bytes.max_rank) continue;
        if (id != top) group.retained_bytes.max += most(id);
        group.objects += member.objects.max;
        group.longest_chain = std::max(group.longest_chain, member.longest_chain.max);
        if (most(id) >= most(top) / 10 && line(id) != 0 && line(id) < line(group.leader)) group.leader = id;
    }
    return group;
}

bool HeapEvidence::line_has(const std::string& span, std::string_view name) const {
    std::string line = census::quoted_line(profile_.sources, span);
    line.erase(std::min(line.find("-- "), line.size()));
    const auto is_in_a_name = [&](std::size_t at) {
        return at < line.size() &&
               (std::isalnum(static_cast<unsigned char>(line[at])) != 0 || line[at] == '_' || line[at] == '\'');
    };
    for (std::size_t at = line.find(name); at != std::string::npos; at = line.find(name, at + 1))
        if ((at == 0 || !is_in_a_name(at - 1)) && !is_in_a_name(at + name.size())) return true;
    return false;
}

std::uint64_t HeapEvidence::counter(HolderId id, std::string_view name) const {
    return rank_totals(profile_, (*this)[id].retained_bytes.max_rank).counters[name];
}

std::uint64_t HeapEvidence::allocated_bytes(HolderId id) const {
    return rank_totals(profile_, (*this)[id].retained_bytes.max_rank).metrics[census::kAllocated];
}

double HeapEvidence::rise_percent(HolderId id) const {
    return percent(counter(id, census::counter::kRiseAllocatedBytes), allocated_bytes(id));
}

std::vector<HeapEvidence::Level> HeapEvidence::levels(HolderId id, const census::Frame& function) const {
    std::vector<Level> all;
    for (const census::RankProfile& rank : profile_.roster.wholes) {
        if (rank.totals.rank != (*this)[id].retained_bytes.max_rank) continue;
        for (const census::Census& census : rank.timeline) {
            all.push_back({census.live_bytes});
            for (const census::Amount& amount : census.amounts) {
                const census::Band& band = rank.catalogue.bands[amount.band];
                if (band.breakdown == census::Breakdown::Stack && !band.stacks.empty() &&
                    is_same_function(rank.catalogue.top_frame(band.stacks[0]), function))
                    all.back().bytes += amount.bytes;
            }
            if (census.live_bytes >= rank.totals.peak_bytes) break;
        }
    }
    return all;
}

double HeapEvidence::allocation_percent(const census::Frame& function) const {
    const std::vector<std::uint64_t> sums = sums_by_stack(profile_, census::kAllocated);
    std::uint64_t bytes = 0;
    for (census::StackId stack = 0; stack < sums.size(); ++stack)
        if (is_same_function(profile_.catalogue.top_frame(stack), function)) bytes += sums[stack];
    return percent(bytes, metric_total(profile_, census::kAllocated).sum);
}

std::string HeapEvidence::author(HolderId id) const {
    return name_at(is_function(step(id).maker) ? step(id).maker.label : step(id).name, span_of(step(id)));
}

std::string HeapEvidence::amount_text(const census::Figure& bytes) const {
    const bool grew_on =
        percent(explained_bytes(bytes.max_rank), rank_totals(profile_, bytes.max_rank).peak_bytes) < 90;
    return (grew_on ? "at least " : "") + most_text(profile_, bytes);
}

std::string HeapEvidence::contents(HolderId id, const census::Figure& bytes) const {
    const census::Frame* const maker = main_maker(id);
    const bool is_others =
        maker != nullptr && !is_same_function(*maker, step(id).maker) && maker->label != step(id).name;
    return amount_text(bytes) + (is_others ? " made by " + name_at(maker->label, maker->span) : "");
}

bool is_same_function(const census::Frame& a, const census::Frame& b) {
    return a.label == b.label && a.module == b.module;
}

bool is_list(const census::Step& step) { return step.kind == census::StepKind::Data && step.name == "list cell"; }

std::string variable_text(const census::Step& step) {
    if (!is_function(step.maker)) return "the " + step.name;
    return "the " + step.name + " that " + name_at(step.maker.label, step.maker.span) + " made";
}

}  // namespace mc::report
