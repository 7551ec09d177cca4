#include "report/findings/sites.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "census/profile/regions.hpp"
#include "census/text/short_name.hpp"
#include "report/query/holders.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

constexpr std::size_t kSiteNameWidth = 40;

}  // namespace

using census::Figure;
using census::Rank;
using census::StackId;

bool leads_with_resident(const census::JobProfile& job) {
    return job.invocation.runtime == census::Runtime::Native && has_metric(job, census::kResident);
}

std::string short_frame_text(const census::Frame& frame) {
    const std::string name = census::short_name(frame_name(frame), kSiteNameWidth);
    std::string line = frame_line(frame);
    line.erase(0, line.rfind('/') + 1);
    return line.empty() ? name : name + " (" + line + ")";
}

std::string share_of_resident_peak(const census::JobProfile& job, const Figure& bytes) {
    return fmt::format("{}, {:.0f}% of {} peak", most_text(job, bytes),
                       percent(bytes.max, rank_totals(job, bytes.max_rank).metrics[census::kResident]),
                       job.rank_count() > 1 ? "its" : "the");
}

bool Site::is_variable() const { return frame->kind == census::FrameKind::Data && region == census::region::kStatic; }

bool Site::starts_or_ends_mpi() const { return report::starts_or_ends_mpi(mpi_call); }

std::string Site::name() const { return (is_variable() ? "static " : "") + short_frame_text(*frame); }

std::string Site::description() const {
    return via.empty() ? name() : name() + (mpi_call.empty() ? ", through " : ", in ") + via;
}

Sites::Sites(const census::JobProfile& job, std::string_view metric) : job_(job) {
    const census::Catalogue& catalogue = job.catalogue;
    const std::vector<census::Blame> blames = blames_of(job, metric);
    const std::vector<std::string_view> regions = census::region::by_stack(catalogue);
    const Amounts weights = sums_by_stack(job, metric);
    std::map<std::tuple<census::FrameId, std::string_view, std::string_view>, SiteId> ids;
    std::vector<std::map<std::string, std::uint64_t>> weights_by_via;
    for (StackId stack = 0; stack < blames.size(); ++stack) {
        const census::Frame& top = catalogue.top_frame(stack);
        const bool is_mpi_call = top.owner == census::FrameOwner::Mpi && top.kind == census::FrameKind::Code;
        const std::string_view call = is_mpi_call ? std::string_view(top.label) : std::string_view();
        const auto [id, is_new] = ids.try_emplace({blames[stack].frame, regions[stack], call}, size());
        if (is_new) {
            sites_.push_back({&catalogue.frames[blames[stack].frame], std::string(regions[stack]), std::string(call),
                              blames[stack].is_users ? std::string(call) : "", blames[stack].is_users});
            weights_by_via.emplace_back();
        }
        of_stack_.push_back(id->second);
        if (weights[stack] > 0 && !is_mpi_call && sites_[id->second].is_call())
            weights_by_via[id->second][via_name(catalogue, blames[stack])] += weights[stack];
    }
    for (SiteId id = 0; id < size(); ++id)
        if (!weights_by_via[id].empty())
            sites_[id].via = census::short_name(
                std::ranges::max_element(weights_by_via[id], {}, [](const auto& via) { return via.second; })->first,
                kSiteNameWidth);
}

const census::RankProfile* Sites::whole(Rank rank) const {
    const std::vector<census::RankProfile>& wholes = job_.roster.wholes;
    const auto found = std::ranges::find(wholes, rank, [](const auto& each) { return each.totals.rank; });
    return found != wholes.end() ? &*found : nullptr;
}

const std::vector<StackId>& Sites::job_stacks(const census::RankProfile& rank) const {
    const auto [ids, is_new] = job_stacks_.try_emplace(rank.totals.rank);
    if (is_new) ids->second = locate_stacks(rank.catalogue, job_.catalogue);
    return ids->second;
}

Amounts Sites::stacks_on_rank(std::string_view metric, Rank rank) const {
    if (const census::RankProfile* const kept = whole(rank))
        return census::placed_values(kept->values_of(metric), job_stacks(*kept), of_stack_.size());
    Amounts amounts(of_stack_.size(), 0);
    if (const census::MetricFigures* const figures = job_.figures_of(metric))
        std::ranges::transform(figures->own, amounts.begin(), [&](const Figure& figure) {
            return figure.max_rank == rank ? figure.max : figure.min(job_.rank_count());
        });
    return amounts;
}

Amounts Sites::by_site(const Amounts& by_stack) const {
    Amounts amounts(size(), 0);
    for (StackId stack = 0; stack < by_stack.size(); ++stack) amounts[of_stack_[stack]] += by_stack[stack];
    return amounts;
}

Amounts Sites::on_rank(std::string_view metric, Rank rank) const { return by_site(stacks_on_rank(metric, rank)); }

std::vector<Figure> Sites::figures(std::string_view metric) const {
    std::vector<Figure> figures(size());
    const census::MetricFigures* const of_stacks = job_.figures_of(metric);
    if (of_stacks == nullptr) return figures;
    const auto offer = [&](SiteId site, Rank rank, std::uint64_t amount) {
        Figure& figure = figures[site];
        if (amount > figure.max || (amount > 0 && amount == figure.max && rank < figure.max_rank))
            std::tie(figure.max, figure.max_rank) = std::tie(amount, rank);
    };
    std::map<std::pair<SiteId, Rank>, std::uint64_t> where_worst;
    for (StackId stack = 0; stack < of_stacks->own.size(); ++stack) {
        const Figure& own = of_stacks->own[stack];
        if (own.sum == 0) continue;
        figures[of_stack_[stack]].sum += own.sum;
        offer(of_stack_[stack], own.max_rank, where_worst[{of_stack_[stack], own.max_rank}] += own.max);
    }
    for (const census::RankProfile& rank : job_.roster.wholes) {
        const Amounts amounts = on_rank(metric, rank.totals.rank);
        for (SiteId site = 0; site < size(); ++site) offer(site, rank.totals.rank, amounts[site]);
    }
    return figures;
}

Amounts Sites::sums(std::string_view metric) const { return by_site(sums_by_stack(job_, metric)); }

Amounts Sites::sums(census::Breakdown leftover) const {
    Amounts amounts(size(), 0);
    for (census::BandId id = 0; id < job_.catalogue.bands.size(); ++id)
        if (const census::Band& band = job_.catalogue.bands[id]; band.breakdown == leftover && !band.stacks.empty())
            amounts[of_stack_[band.stacks[0]]] += job_.band_peak_bytes[id].sum;
    return amounts;
}

Amounts Sites::on_rank(census::Breakdown leftover, Rank rank) const {
    Amounts amounts(size(), 0);
    if (const census::RankProfile* const kept = whole(rank)) {
        const std::vector<StackId>& ids = job_stacks(*kept);
        for (const auto& [id, bytes] : kept->peak)
            if (const census::Band& band = kept->catalogue.bands[id];
                band.breakdown == leftover && !band.stacks.empty())
                amounts[of_stack_[ids[band.stacks[0]]]] += bytes;
        return amounts;
    }
    for (census::BandId id = 0; id < job_.catalogue.bands.size(); ++id) {
        const census::Band& band = job_.catalogue.bands[id];
        if (band.breakdown == leftover && !band.stacks.empty() && job_.band_peak_bytes[id].max_rank == rank)
            amounts[of_stack_[band.stacks[0]]] += job_.band_peak_bytes[id].max;
    }
    return amounts;
}

std::map<SiteId, Amounts> Sites::history(const census::RankProfile* rank) const {
    const std::vector<census::Census>& timeline = rank != nullptr ? rank->timeline : job_.timeline;
    const census::Catalogue& catalogue = rank != nullptr ? rank->catalogue : job_.catalogue;
    const std::vector<StackId>* const ids = rank != nullptr ? &job_stacks(*rank) : nullptr;
    std::map<SiteId, Amounts> series;
    for (std::size_t moment = 0; moment < timeline.size(); ++moment) {
        for (const auto& [id, bytes] : timeline[moment].amounts) {
            const census::Band& band = catalogue.bands[id];
            if (band.breakdown != census::Breakdown::Stack || band.stacks.empty()) continue;
            const SiteId site = of_stack_[ids != nullptr ? (*ids)[band.stacks[0]] : band.stacks[0]];
            series.try_emplace(site, timeline.size(), 0).first->second[moment] += bytes;
        }
    }
    return series;
}

std::optional<SiteId> Sites::heaviest(const std::function<std::uint64_t(SiteId)>& weight) const {
    std::optional<SiteId> best;
    std::uint64_t most = 0;
    for (SiteId site = 0; site < size(); ++site) {
        if (const std::uint64_t each = weight(site); each > most) {
            best = site;
            most = each;
        }
    }
    return best;
}

std::uint64_t Sites::in_region(const Amounts& amounts, std::string_view region) const {
    std::uint64_t total = 0;
    for (SiteId site = 0; site < size(); ++site)
        if (sites_[site].region == region) total += amounts[site];
    return total;
}

}  // namespace mc::report
