#include "report/formats/ghc_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "census/profile/ghc_run.hpp"
#include "census/text/columns.hpp"
#include "report/findings/ghc_heap.hpp"
#include "report/findings/sites.hpp"
#include "report/query/holders.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

constexpr std::size_t kListedBands = 3;
constexpr std::size_t kBandNameWidth = 40;
constexpr std::size_t kCutRanksWidth = 48;

std::string band_shares(const census::JobProfile& job, census::Breakdown key) {
    std::map<std::string, std::uint64_t> by_name;
    for (const Row& row : rows_of(job, key)) {
        if (row.name == census::kUnmeasured || row.name == census::ghc::kNoProvenance) continue;
        std::string name = key == census::Breakdown::ClosureType ? plain_name(row.name) : row.name;
        name = census::shortened(name, kBandNameWidth);
        if (key == census::Breakdown::Line && row.frame) name = short_frame_text(job.catalogue.frames[*row.frame]);
        by_name[name] += row.amount.sum;
    }
    std::vector<std::pair<std::string, std::uint64_t>> sorted(by_name.begin(), by_name.end());
    std::ranges::stable_sort(sorted, std::greater<>(), [](const auto& band) { return band.second; });
    const std::uint64_t whole = over_ranks(job, &census::RankTotals::peak_bytes).sum;
    std::vector<std::string> parts;
    for (const auto& [name, bytes] : sorted)
        if (parts.size() < kListedBands && percent(bytes, whole) >= 1)
            parts.push_back(fmt::format("{:.0f}% {}", percent(bytes, whole), name));
    return joined(parts, ", ");
}

// Those for which the rest of the summary has no place.
SummaryLines other_breakdowns(const census::JobProfile& job) {
    using enum census::Breakdown;
    if (!has_ghc_census(job)) return {};
    if (has_breakdown(job, CostCentre)) return {{"Types", band_shares(job, Type)}};
    return {{"Modules", band_shares(job, Module)},
            {"Types", band_shares(job, Type)},
            {"Closures", band_shares(job, Description)},
            {"Retained by", band_shares(job, Retainer)}};
}

std::string collections_text(const census::JobProfile& job) {
    census::Pauses all;
    for (const census::RankTotals& rank : job.roster.totals) {
        for (const std::string_view name : {census::counter::kMinorCollections, census::counter::kMajorCollections}) {
            const census::Pauses pauses = rank.counters.pauses(name);
            all = {all.count + pauses.count, all.total_nanoseconds + pauses.total_nanoseconds,
                   std::max(all.longest_nanoseconds, pauses.longest_nanoseconds)};
        }
    }
    if (all.count == 0) return "";
    const bool has_samples = counter_total(job, census::ghc::kSamples).sum > 0;
    return fmt::format("{}{} took {}, and the longest {}", counted(all.count, "collection"),
                       has_samples ? ", heap samples included," : "", duration_text(all.total_nanoseconds),
                       duration_text(all.longest_nanoseconds));
}

std::string heap_size_text(const census::JobProfile& job) {
    const census::Figure bytes = counter_total(job, census::ghc::kHeapSizeBytes);
    return bytes.max == 0 ? "" : "up to " + most_text(job, bytes) + ", with garbage and room to copy";
}

std::string cut_files_text(const census::JobProfile& job) {
    std::vector<census::Rank> ranks;
    for (const census::RankTotals& rank : job.roster.totals)
        if (rank.counters[census::ghc::kCutFiles] > 0) ranks.push_back(rank.rank);
    if (ranks.empty()) return "";
    return "GHC's files end before the run did" +
           (job.rank_count() > 1 ? " on " + census::shortened(ranks_text(ranks), kCutRanksWidth) : "");
}

std::string flags_advice(const census::JobProfile& job) {
    if (!has_ghc_census(job) && job.invocation.runtime != census::Runtime::Native) return "";
    if (!has_ghc_census(job) && counter_total(job, census::ghc::kFiles).sum == 0)
        return "inside the GHC heap: build with -rtsopts -finfo-table-map, run with +RTS -hi -l (before GHC 9.2, +RTS "
               "-hT)";
    const auto is_heap_flag = [](const std::string& flag) { return flag.starts_with("-h"); };
    if (counter_total(job, census::ghc::kSamples).sum == 0) {
        if (std::ranges::none_of(job.invocation.runtime_flags, is_heap_flag) &&
            std::ranges::none_of(job.invocation.arguments, is_heap_flag))
            return "inside the GHC heap: run with +RTS -hT, or with -hc if it was built with -prof";
        return counter_total(job, census::ghc::kCutFiles).sum > 0 ? "" : "heap samples of a short run: +RTS -i0.01";
    }
    if (has_breakdown(job, census::Breakdown::CostCentre)) return "";
    const auto is_address = [](const Row& row) { return row.name.starts_with("0x"); };
    if (counter_total(job, census::ghc::kCutFiles).sum > 0 &&
        std::ranges::any_of(rows_of(job, census::Breakdown::Description), is_address))
        return "source lines of a run that is killed: +RTS -hi -l --eventlog-flush-interval=10";
    return "source lines: build with -finfo-table-map, run with +RTS -hi -l; or build with -prof, run with +RTS -hc -p";
}

}  // namespace

SummaryLines ghc_heap_lines(const census::JobProfile& job) {
    if (!has_ghc_census(job)) return {};
    const census::Figure peaks = over_ranks(job, &census::RankTotals::peak_bytes);
    return {{"Live heap", fmt::format("{}, after {}", most_text(job, peaks),
                                      duration_text(rank_totals(job, peaks.max_rank).peak_nanoseconds))},
            {"Live in", band_shares(job, census::Breakdown::Line)},
            {"Objects", band_shares(job, census::Breakdown::ClosureType)},
            {"Biography", band_shares(job, census::Breakdown::Biography)}};
}

SummaryLines ghc_closing_lines(const census::JobProfile& job) {
    if (!is_of_ghc(job) || !job.retention.empty()) return {};
    SummaryLines lines = other_breakdowns(job);
    lines.insert(lines.end(), {{"Heap size", heap_size_text(job)},
                               {"Collector", collections_text(job)},
                               {"Cut short", cut_files_text(job)},
                               {"To see", flags_advice(job)}});
    return lines;
}

}  // namespace mc::report
