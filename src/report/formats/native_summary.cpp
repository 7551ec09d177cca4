#include "report/formats/native_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "census/profile/ghc_run.hpp"
#include "census/profile/mpi_span.hpp"
#include "census/profile/regions.hpp"
#include "census/symbols/module_kind.hpp"
#include "census/text/columns.hpp"
#include "census/text/short_name.hpp"
#include "report/findings/exhaustion.hpp"
#include "report/findings/ghc_heap.hpp"
#include "report/findings/host_use.hpp"
#include "report/findings/sites.hpp"
#include "report/formats/ghc_summary.hpp"
#include "report/query/holders.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::Breakdown;
using census::JobProfile;

constexpr std::uint64_t kNotableLeftoverBytes = 200'000;
constexpr std::uint64_t kLargeVariableBytes = 20'000'000;
constexpr std::uint64_t kLeastReservationBytes = 8'000'000;
constexpr std::uint64_t kUsualMpiBufferBytes = 4'000'000;
constexpr std::uint64_t kLeastListedNanoseconds = 50'000'000;
constexpr std::uint64_t kLeastFunctionFactor = 3;
constexpr std::size_t kSiteRows = 5;
constexpr std::size_t kListWidth = 100;
constexpr std::size_t kListedNameWidth = 32;
constexpr std::size_t kListedFunctions = 4;
constexpr std::size_t kListedWaits = 2;

// As many of the parts as fit on a line.
std::string listed(std::vector<std::string> parts, const std::string& separator = ", ") {
    while (parts.size() > 1 && census::display_width(joined(parts, separator)) > kListWidth) parts.pop_back();
    return joined(parts, separator);
}

// The ids of the amounts that are 1% or more of `whole`, largest first.
std::vector<std::size_t> largest_ids(const Amounts& amounts, std::uint64_t whole, std::size_t limit) {
    std::vector<std::size_t> ids;
    for (std::size_t id = 0; id < amounts.size(); ++id)
        if (percent(amounts[id], whole) >= 1) ids.push_back(id);
    std::ranges::stable_sort(ids, std::greater<>(), [&](std::size_t id) { return amounts[id]; });
    ids.resize(std::min(ids.size(), limit));
    return ids;
}

std::uint64_t total_of(const Amounts& amounts) {
    return std::accumulate(amounts.begin(), amounts.end(), std::uint64_t{0});
}

// Of a library, in Python.
bool is_import(const Site& site) { return site.via.starts_with("import "); }

// The sites of one function, together. Code that the user's did not call goes by its library. A script's top level is
// no function, so its lines stay apart.
struct Functions {
    Functions(const Sites& sites, const Amounts& by_site) {
        std::map<std::tuple<std::string_view, std::string_view, std::string_view>, std::size_t> ids;
        for (SiteId site = 0; site < sites.size(); ++site) {
            const Site& each = sites[site];
            if (by_site[site] == 0 || !each.is_call()) continue;
            const std::string& name =
                (each.is_users && !is_import(each)) || each.via.empty() ? each.frame->label : each.via;
            const std::string_view line = name == "<module>" ? std::string_view(each.frame->span) : "";
            const auto [id, is_new] = ids.try_emplace({each.frame->module, name, line}, names.size());
            if (is_new) {
                names.push_back(line.empty() ? census::short_name(name, kListedNameWidth) : each.name());
                amounts.push_back(0);
                lines.emplace_back();
                largest_sites.push_back(site);
            }
            amounts[id->second] += by_site[site];
            lines[id->second].insert(each.frame->span);
            if (by_site[site] > by_site[largest_sites[id->second]]) largest_sites[id->second] = site;
        }
    }

    std::string with_lines(const Sites& sites, std::size_t id) const {
        const Site& site = sites[largest_sites[id]];
        if (lines[id].size() == 1) return site.description();
        return fmt::format("{} and {} more of its lines", site.name(), lines[id].size() - 1);
    }

    std::vector<std::string> names;
    Amounts amounts;
    std::vector<std::set<std::string_view>> lines;
    std::vector<SiteId> largest_sites;
};

std::string function_shares(const Sites& sites, std::string_view metric) {
    const Amounts sums = sites.sums(metric);
    const Functions functions(sites, sums);
    const std::uint64_t total = total_of(sums);
    std::vector<std::string> parts;
    for (const std::size_t id : largest_ids(functions.amounts, total, kListedFunctions))
        parts.push_back(fmt::format("{:.0f}% {}", percent(functions.amounts[id], total), functions.names[id]));
    return parts.empty() ? "" : ": " + listed(parts);
}

class ResidentMemory {
public:
    explicit ResidentMemory(const Sites& sites)
        : sites_(sites),
          job_(sites.job()),
          peaks_(metric_total(job_, census::kResident)),
          figures_(sites.figures(census::kResident)),
          largest_(find_largest()) {}

    std::string peak() const {
        const census::RankTotals& rank = rank_totals(job_, peaks_.max_rank);
        std::string text = fmt::format("{} resident{}, after {}", size_text(peaks_.max), on(rank.rank),
                                       duration_text(rank.counters[census::counter::kResidentPeakTime]));
        if (job_.rank_count() == 1) return text;
        const std::vector<HostUse> hosts = host_uses(job_);
        return fmt::format("{}; up to {} on {} host", text,
                           size_text(std::ranges::max(hosts, {}, &HostUse::resident_bytes).resident_bytes),
                           hosts.size() == 1 ? "the" : "one");
    }

    // A function that makes many arrays, a line each, may hold far more than any one line does.
    std::string made_by() const {
        if (!largest_) return "";
        Amounts bytes = sites_.on_rank(census::kResident, peaks_.max_rank);
        for (SiteId id = 0; id < sites_.size(); ++id) bytes[id] = has_row(id) ? bytes[id] : 0;
        const Functions functions(sites_, bytes);
        for (const std::size_t id : largest_ids(functions.amounts, peaks_.max, 1))
            if (functions.amounts[id] > kLeastFunctionFactor * figures_[*largest_].max)
                return functions.with_lines(sites_, id) + ": " +
                       share_of_resident_peak(job_, census::Figure::of(peaks_.max_rank, functions.amounts[id]));
        return sites_[*largest_].description() + ": " + share_of_resident_peak(job_, figures_[*largest_]);
    }

    std::optional<census::FrameId> maker() const {
        const Amounts bytes = sums_by_stack(job_, census::kResident);
        std::optional<census::StackId> best;
        for (census::StackId stack = 0; stack < bytes.size(); ++stack)
            if (sites_.of_stack(stack) == largest_ && (!best || bytes[stack] > bytes[*best])) best = stack;
        return best ? std::optional(job_.catalogue.stacks[*best].frame) : std::nullopt;
    }

    // The profile cannot tell whether the copies are alike, so this is no finding.
    std::string copies() const {
        if (!largest_ || !sites_[*largest_].is_variable()) return "";
        const census::Figure& bytes = figures_[*largest_];
        if (bytes.max < kLargeVariableBytes || bytes.sum < bytes.max / 2 * 3) return "";
        return "each rank has its own; if they are alike, MPI_Win_allocate_shared can keep one for each host";
    }

    // Only a blank line if the largest is the only one worth a row.
    std::string table() const {
        Amounts sums(sites_.size(), 0);
        for (SiteId id = 0; id < sites_.size(); ++id) sums[id] = has_row(id) ? figures_[id].sum : 0;
        const std::vector<SiteId> shown = largest_ids(sums, peaks_.sum, kSiteRows);
        if (shown.size() < 2) return "\n";

        const Amounts live = sites_.sums(census::kLive);
        const bool has_ranks = job_.rank_count() > 1;
        census::Columns columns(has_ranks ? "<>>>><" : "<>>><", "   ");
        const auto add = [&](std::vector<std::string> cells) {
            if (!has_ranks) cells.erase(cells.begin() + 4);
            columns.add(std::move(cells));
        };
        const bool has_via = std::ranges::any_of(shown, [&](SiteId id) { return !sites_[id].via.empty(); });
        add({"made by", "share", "resident", "live", "most", has_via ? "through" : ""});
        for (const SiteId id : shown)
            add({sites_[id].name(), fmt::format("{:.0f}%", percent(sums[id], peaks_.sum)), size_text(sums[id]),
                 live[id] > 0 ? size_text(live[id]) : "-", most_text(job_, figures_[id]), sites_[id].via});
        return "\n" + columns.text("  ") + "\n";
    }

    // Of the rank that peaks highest.
    std::string regions() const {
        const Amounts bytes = sites_.on_rank(census::kResident, peaks_.max_rank);
        std::map<std::string, std::uint64_t> by_region;
        for (SiteId id = 0; id < sites_.size(); ++id) by_region[sites_[id].region] += bytes[id];
        std::vector<std::pair<std::string, std::uint64_t>> sorted(by_region.begin(), by_region.end());
        std::ranges::stable_sort(sorted, std::greater<>(), [](const auto& region) { return region.second; });
        std::vector<std::string> parts;
        for (const auto& [name, amount] : sorted)
            if (percent(amount, peaks_.max) >= 1)
                parts.push_back(fmt::format("{} {}{}", name, size_text(amount), large_part(bytes, name)));
        return listed(parts);
    }

    std::string phases() const {
        std::vector<Row> rows = rows_of(job_, Breakdown::Phase, census::kResident);
        std::ranges::stable_sort(rows, std::greater<>(), [](const Row& row) { return row.amount.max; });
        std::vector<std::string> parts;
        for (const Row& row : std::span(rows).first(std::min(rows.size(), kSiteRows)))
            parts.push_back(census::shortened(row.name, kListedNameWidth) + " " + size_text(row.amount.max));
        return parts.empty() ? "" : "peak in " + listed(parts);
    }

private:
    std::string on(census::Rank rank) const { return job_.rank_count() > 1 ? " on " + rank_text(rank) : ""; }

    // What MPI takes to start, and its usual buffers, are not the program's to change. They show in its region.
    bool has_row(SiteId id) const {
        const Site& site = sites_[id];
        if (site.region != census::region::kMpi || site.mpi_call == "MPI_Alloc_mem") return site.is_nameable();
        return site.is_nameable() && !site.starts_or_ends_mpi() && figures_[id].max >= kUsualMpiBufferBytes;
    }

    // Memory runs out on one rank at a time, so this is the most that any one holds, and not the largest sum.
    std::optional<SiteId> find_largest() const {
        const std::optional<SiteId> own =
            sites_.heaviest([&](SiteId id) { return has_row(id) ? figures_[id].max : 0; });
        if (own && percent(figures_[*own].max, peaks_.max) >= 1) return own;
        return sites_.heaviest([&](SiteId id) { return sites_[id].is_nameable() ? figures_[id].max : 0; });
    }

    // A mapped file or a segment has no line, and so no row.
    std::string large_part(const Amounts& bytes, const std::string& region) const {
        const std::optional<SiteId> part = sites_.heaviest([&](SiteId id) {
            const Site& site = sites_[id];
            const bool is_part = site.frame->kind == census::FrameKind::Data && !site.is_nameable();
            return is_part && site.region == region ? bytes[id] : 0;
        });
        if (!part || bytes[*part] < kLargeVariableBytes || percent(bytes[*part], peaks_.max) < kNotablePercent)
            return "";
        return fmt::format(" ({} in {})", size_text(bytes[*part]), sites_[*part].name());
    }

    const Sites& sites_;
    const JobProfile& job_;
    census::Figure peaks_;
    std::vector<census::Figure> figures_;
    std::optional<SiteId> largest_;
};

// A job that failed of it has a finding instead.
std::string refusal_text(const Sites& sites) {
    const std::optional<Refusal> refusal = largest_refusal(sites);
    if (!refusal || refusal_finding(sites)) return "";
    return fmt::format("{} asked in vain for {}", sites[refusal->site].name(), refusal->text(sites.job()));
}

// What a GHC program takes from malloc is a small part of what it allocates, and only its files have the rest.
std::string allocation_text(const Sites& sites) {
    if (is_of_ghc(sites.job()) && counter_total(sites.job(), census::ghc::kAllocatedBytes).sum == 0) return "";
    const std::uint64_t bytes = metric_total(sites.job(), census::kAllocated).sum;
    if (bytes == 0) return "";
    const bool is_told_apart =
        !is_of_ghc(sites.job()) || std::ranges::none_of(rows_of(sites.job(), Breakdown::CostCentre, census::kAllocated),
                                                        [](const Row& row) { return row.name == census::kUnmeasured; });
    return size_text(bytes) + (is_told_apart ? function_shares(sites, census::kAllocated) : "");
}

std::string cpu_text(const Sites& sites) {
    const std::uint64_t work = metric_total(sites.job(), census::kTime).sum;
    if (work < kLeastListedNanoseconds) return "";
    const bool is_ticked = counter_total(sites.job(), census::ghc::kTickedNanoseconds).sum > 0;  // By the wall clock.
    return duration_text(work) + (is_ticked ? " in GHC's ticks" : " of CPU") + function_shares(sites, census::kTime);
}

std::string openmp_text(const Sites& sites) {
    const std::uint64_t spin = metric_total(sites.job(), census::kOpenMpWait).sum;
    const double share = percent(spin, spin + metric_total(sites.job(), census::kTime).sum);
    if (spin < kLeastListedNanoseconds || share < 10) return "";
    return fmt::format("threads spin for a further {} while they wait for each other", duration_text(spin));
}

// Several threads may be in MPI at once, so the time there can pass the rank's own.
std::string mpi_share_text(const JobProfile& job) {
    if (metric_total(job, census::kMpiTime).max < kLeastListedNanoseconds) return "";
    const auto share = [](const census::RankTotals& rank) {
        return std::min(100.0, percent(rank.metrics[census::kMpiTime], mpi_span_of(rank)));
    };
    const auto [least, most] = std::ranges::minmax_element(job.roster.totals, {}, share);
    const std::uint64_t sent = metric_total(job, census::kSent).sum;
    const std::string traffic = sent == 0 ? "" : "; " + size_text(sent) + " sent";
    if (share(*most) - share(*least) < 1)
        return fmt::format("{:.0f}% of {} time{}", share(*most), job.rank_count() > 1 ? "each rank's" : "the", traffic);
    return fmt::format("from {:.0f}% of the time on {} to {:.0f}% on {}{}", share(*least), rank_text(least->rank),
                       share(*most), rank_text(most->rank), traffic);
}

std::string waits_text(const Sites& sites) {
    if (metric_total(sites.job(), census::kMpiTime).max < kLeastListedNanoseconds) return "";
    const Amounts sums = sites.sums(census::kMpiTime);
    const std::uint64_t total = total_of(sums);
    std::vector<std::string> parts;
    for (const SiteId id : largest_ids(sums, total, kListedWaits)) {
        const Site& site = sites[id];
        parts.push_back(fmt::format("{:.0f}% {}{}", percent(sums[id], total),
                                    site.via.empty() ? "" : site.mpi_call + " at ", site.name()));
    }
    return listed(parts);
}

std::string resident_text(const JobProfile& job) {
    const census::Figure resident = over_ranks(job, &census::RankTotals::max_resident_bytes);
    const auto rank = std::ranges::find(job.roster.totals, resident.max_rank, &census::RankTotals::rank);
    if (rank == job.roster.totals.end()) return "";
    return fmt::format("at most {}{}, for {} requested", size_text(resident.max),
                       job.rank_count() > 1 ? " on " + rank_text(rank->rank) : "", size_text(rank->peak_bytes));
}

std::string mpi_text(const JobProfile& job) {
    for (const Row& row : rows_of(job, Breakdown::Module))
        if (row.name == census::kMpiModule) return "up to " + size_text(row.amount.max) + " of a rank's peak";
    return "";
}

// Large blocks that are hardly touched take addresses, and no memory.
void drop_reservations(const Sites& sites, Amounts& bytes) {
    const Amounts live = sites.sums(census::kLive);
    const Amounts resident = sites.sums(census::kResident);
    const Amounts blocks = sites.sums(census::kAllocations);
    for (SiteId id = 0; id < sites.size(); ++id)
        if (live[id] / std::max<std::uint64_t>(blocks[id], 1) >= kLeastReservationBytes && resident[id] < live[id] / 10)
            bytes[id] = 0;
}

// Over all ranks, and without what MPI has yet to free when it is finalised, or what a library took as it was loaded.
std::string leftover_text(const Sites& sites, Breakdown breakdown) {
    Amounts bytes = sites.sums(breakdown);
    for (SiteId id = 0; id < sites.size(); ++id)
        if (!sites[id].mpi_call.empty() ||
            (breakdown == Breakdown::Unfreed && (!sites[id].is_users || is_import(sites[id]))))
            bytes[id] = 0;
    if (breakdown == Breakdown::Unfreed && leads_with_resident(sites.job())) drop_reservations(sites, bytes);
    const std::uint64_t total = total_of(bytes);
    const Functions functions(sites, bytes);
    if (functions.amounts.empty() || total < kNotableLeftoverBytes) return "";
    const auto maker =
        static_cast<std::size_t>(std::ranges::max_element(functions.amounts) - functions.amounts.begin());
    return fmt::format("{}{}, {:.0f}% of it from {}", size_text(total),
                       sites.job().rank_count() > 1 ? " over all ranks" : "", percent(functions.amounts[maker], total),
                       functions.with_lines(sites, maker));
}

std::string sampling_text(const JobProfile& job) {
    const std::uint64_t interval = job.invocation.sample_interval_bytes.value_or(0);
    return interval == 0 ? ""
                         : fmt::format("blocks under {} are estimated; --exact counts them", size_text(2 * interval));
}

}  // namespace

ResidentSummary resident_summary(const JobProfile& job) {
    const Sites makers(job, census::kResident);
    const Sites callers(job, census::kMpiTime);
    const ResidentMemory memory(makers);
    ResidentSummary summary{
        .answer = {{"Peak memory", memory.peak()}, {"Made by", memory.made_by()}, {"Copies", memory.copies()}},
        .maker = memory.maker(),
        .table = memory.table(),
        .parts = {{"Regions", memory.regions()}, {"Phases", memory.phases()}, {"Refused", refusal_text(makers)}},
        .costs = {{"Time", cpu_text(callers)},
                  {"OpenMP", openmp_text(callers)},
                  {"In MPI", mpi_share_text(job)},
                  {"MPI calls", waits_text(callers)},
                  {"Allocated", allocation_text(makers)}}};
    std::ranges::move(ghc_heap_lines(job), std::back_inserter(summary.parts));
    return summary;
}

SummaryLines native_summary(const JobProfile& job) {
    if (is_of_ghc(job)) {
        SummaryLines lines = ghc_closing_lines(job);
        lines.insert(lines.begin(), {"Sampled", sampling_text(job)});
        return lines;
    }
    if (job.invocation.runtime != census::Runtime::Native) return {};
    const Sites sites(job, census::kLive);
    const bool has_regions = leads_with_resident(job);
    return {
        {"Resident", has_regions ? "" : resident_text(job)}, {"MPI itself", has_regions ? "" : mpi_text(job)},
        {"In MPI", has_regions ? "" : mpi_share_text(job)},  {"Never freed", leftover_text(sites, Breakdown::Unfreed)},
        {"Lost", leftover_text(sites, Breakdown::Lost)},     {"Sampled", sampling_text(job)}};
}

}  // namespace mc::report
