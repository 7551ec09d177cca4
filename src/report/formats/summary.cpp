#include "report/formats/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "census/backtrace/incident_text.hpp"
#include "census/text/columns.hpp"
#include "census/text/short_name.hpp"
#include "report/findings/findings.hpp"
#include "report/findings/ghc_heap.hpp"
#include "report/findings/heap_evidence.hpp"
#include "report/findings/sites.hpp"
#include "report/formats/hosts.hpp"
#include "report/formats/native_summary.hpp"
#include "report/query/holders.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::JobProfile;
using census::RankTotals;

constexpr std::size_t kHolderRows = 5;
constexpr std::size_t kListedShares = 4;
constexpr std::size_t kListedStatuses = 3;
constexpr std::size_t kNameWidth = 32;
constexpr std::size_t kRankListWidth = 48;
constexpr double kLeastListedPercent = 1;
constexpr double kNotableImbalancePercent = 150;
constexpr double kCloseToHighWaterPercent = 80;
constexpr std::size_t kTextWidth = 110;

std::string labelled(std::string_view label, const std::string& text) {
    return text.empty() ? "" : fmt::format("  {:<13}{}\n", label, text);
}

std::string labelled(const SummaryLines& lines) {
    std::string all;
    for (const auto& [label, text] : lines) all += labelled(label, text);
    return all;
}

std::string size_range(std::uint64_t least, std::uint64_t most) {
    return size_text(least) == size_text(most) ? size_text(most) : size_text(least) + " to " + size_text(most);
}

std::string title(const JobProfile& job) {
    std::set<std::string> hosts;
    for (const RankTotals& rank : job.roster.totals) hosts.insert(rank.host);
    return fmt::format("mpicensus: {} ran on {}{} for {}\n", job.invocation.program, counted(job.rank_count(), "rank"),
                       hosts.size() > 1 ? " of " + counted(hosts.size(), "host") : "",
                       duration_text(over_ranks(job, &RankTotals::end_nanoseconds).max));
}

std::string findings_text(const JobProfile& job) {
    std::string text;
    std::size_t number = 0;
    for (const Finding& finding : findings(job)) {
        text += fmt::format("  {}. {}\n", ++number, finding.headline);
        for (const std::string& detail : finding.details) text += fmt::format("     {}\n", detail);
        if (const auto place = census::start_of_span(finding.span); place && !finding.quote.empty())
            text += fmt::format("     {:>4} | {}\n", place->line, census::shortened(finding.quote, kTextWidth));
        text += fmt::format("     {}\n", finding.cure);
    }
    return text.empty() ? "" : text + "\n";
}

std::string filters(const JobProfile& job) {
    std::vector<std::string> flags;
    for (const std::string& flag : job.invocation.runtime_flags)
        if (flag.starts_with("-h") && flag.size() > 3) flags.push_back(flag);
    return flags.empty() ? "" : "censuses count only what passes " + joined(flags, " ");
}

std::string failures(const JobProfile& job) {
    std::map<std::uint32_t, std::vector<census::Rank>> by_status;
    for (const RankTotals& rank : job.roster.totals)
        if (rank.exit_status != 0) by_status[rank.exit_status].push_back(rank.rank);
    std::vector<std::string> parts;
    for (const auto& [status, ranks] : by_status) {
        if (parts.size() == kListedStatuses) return joined(parts, "; ") + "; and others";
        parts.push_back(fmt::format("{} with status {}", census::shortened(ranks_text(ranks), kRankListWidth), status));
    }
    return joined(parts, "; ");
}

std::string peak(const JobProfile& job) {
    const census::Figure peaks = over_ranks(job, &RankTotals::peak_bytes);
    const std::string text = fmt::format("{}, after {}", most_text(job, peaks),
                                         duration_text(rank_totals(job, peaks.max_rank).peak_nanoseconds));
    return job.rank_count() == 1 ? text : fmt::format("{}; {} over all ranks", text, size_text(peaks.sum));
}

// How the highest peak compares with the rest.
std::string balance(const JobProfile& job, const std::function<std::uint64_t(const RankTotals&)>& peak_of) {
    if (job.rank_count() == 1) return "";
    const census::Figure peaks = over_ranks(job, peak_of);
    std::vector<std::uint64_t> sizes;
    for (const RankTotals& rank : job.roster.totals) sizes.push_back(peak_of(rank));
    std::sort(sizes.begin(), sizes.end());
    const std::uint64_t median = sizes[(sizes.size() - 1) / 2];
    const auto is_high = [&](std::uint64_t bytes) { return percent(bytes, median) >= kNotableImbalancePercent; };
    if (!is_high(peaks.max)) return "every rank peaks at " + size_range(sizes.front(), sizes.back());

    std::vector<census::Rank> high;
    for (const RankTotals& rank : job.roster.totals)
        if (is_high(peak_of(rank))) high.push_back(rank.rank);
    return fmt::format("{} {} {:.1f} times the median; the rest peak at {}",
                       census::shortened(ranks_text(high), kRankListWidth), high.size() == 1 ? "holds" : "hold up to",
                       percent(peaks.max, median) / 100,
                       size_range(sizes.front(), sizes[sizes.size() - high.size() - 1]));
}

std::string with_line(const census::Frame& frame) {
    const bool has_scope = frame.label.find("::") != std::string::npos;
    const std::string name =
        has_scope ? census::short_name(frame.label, kNameWidth) : census::shortened(frame_name(frame), kNameWidth);
    std::string line = frame_line(frame);
    if (line.starts_with('/'))
        line.erase(0, line.rfind('/') + 1);  // As a build system gives it, and too long for a table.
    return line.empty() ? name : fmt::format("{} ({})", name, line);
}

// The frames at the top of the retainer set that holds most of what `producer` made; none for MANY or for no such set.
struct MainRetainers {
    std::vector<census::FrameId> frames;
    std::uint64_t bytes = 0;
    std::uint64_t producer_bytes = 0;
};

MainRetainers main_retainers(const JobProfile& job, census::FrameId producer) {
    const census::Catalogue& catalogue = job.catalogue;
    std::map<std::set<census::FrameId>, std::uint64_t> bytes_by_set;
    for (census::BandId id = 0; id < catalogue.bands.size(); ++id) {
        const census::Band& band = catalogue.bands[id];
        if (band.breakdown != census::Breakdown::Holding || band.stacks.empty()) continue;
        if (catalogue.stacks[band.stacks[0]].frame != producer) continue;
        std::set<census::FrameId> frames;
        for (const census::StackId member : std::span(band.stacks).subspan(1))
            frames.insert(catalogue.stacks[member].frame);
        bytes_by_set[frames] += job.band_peak_bytes[id].sum;
    }
    MainRetainers main;
    for (const auto& [frames, bytes] : bytes_by_set) {
        main.producer_bytes += bytes;
        if (bytes <= main.bytes) continue;
        main.frames.assign(frames.begin(), frames.end());
        main.bytes = bytes;
    }
    return main;
}

// Retainer sets have one name for the main thread and all CAFs, but the deep pass tells them apart.
std::string main_root(const JobProfile& job, census::FrameId producer) {
    const Holders holders(job);
    std::map<census::HolderId, std::uint64_t> bytes_by_root;
    const census::Frame& function = job.catalogue.frames[producer];
    for (census::HolderId id = 1; id < holders.size(); ++id) {
        const census::Step& step = holders[id].step;
        const bool is_its_frame = step.kind == census::StepKind::Frame && step.name == function.label;
        if (is_its_frame || is_same_function(step.maker, function))
            bytes_by_root[holders.path_to(id).front()] += holders[id].own_bytes.sum;
    }
    if (bytes_by_root.empty()) return "the main thread or a CAF";
    const census::Step& root =
        holders[std::ranges::max_element(bytes_by_root, {}, [](const auto& item) { return item.second; })->first].step;
    return name_at(census::step_name(root), root.span);
}

std::string retainers_text(const JobProfile& job, const Row& holder) {
    const MainRetainers main = holder.frame ? main_retainers(job, *holder.frame) : MainRetainers();
    if (main.bytes == 0) return "";
    const auto name = [&](std::size_t member) {
        const census::Frame& frame = job.catalogue.frames[main.frames[member]];
        return frame.kind == census::FrameKind::Runtime ? main_root(job, *holder.frame) : with_line(frame);
    };
    std::string text = main.frames.empty() ? "many retainers" : name(0);
    if (main.frames.size() == 2) text += " and " + name(1);
    if (main.frames.size() > 2) text += fmt::format(" and {} others", main.frames.size() - 1);
    const double share = percent(main.bytes, main.producer_bytes);
    return share < 90 ? fmt::format("{}, {:.0f}% of it", text, share) : text;
}

std::string holder_name(const JobProfile& job, const Row& holder) {
    return holder.frame ? with_line(job.catalogue.frames[*holder.frame]) : holder.name;
}

// Only a blank line if the largest holder is the only one worth a row.
std::string holders_table(const JobProfile& job, const std::vector<Row>& holders, std::uint64_t total_bytes) {
    const bool has_ranks = job.rank_count() > 1;
    census::Columns table(has_ranks ? "<>>><" : "<>><", "   ");
    const auto add = [&](std::vector<std::string> cells) {
        if (!has_ranks) cells.erase(cells.begin() + 3);
        table.add(std::move(cells));
    };
    const bool has_retainers = !holders.empty() && !retainers_text(job, holders.front()).empty();
    add({"made by", "share", has_ranks ? "all ranks" : "live", "most", has_retainers ? "retained by" : ""});
    std::size_t shown = 0;
    for (; shown < std::min(holders.size(), kHolderRows); ++shown) {
        const Row& holder = holders[shown];
        const double share = percent(holder.amount.sum, total_bytes);
        if (share < kLeastListedPercent) break;
        add({holder_name(job, holder), fmt::format("{:.0f}%", share), size_text(holder.amount.sum),
             most_text(job, holder.amount), retainers_text(job, holder)});
    }
    return shown < 2 ? "\n" : "\n" + table.text("  ") + "\n";
}

using Share = std::pair<std::string, std::uint64_t>;

std::string largest_shares(std::vector<Share> shares) {
    std::uint64_t total = 0;
    for (const Share& share : shares) total += share.second;
    std::stable_sort(shares.begin(), shares.end(), [](const Share& a, const Share& b) { return a.second > b.second; });
    std::vector<std::string> parts;
    for (const auto& [name, amount] : shares)
        if (parts.size() < kListedShares && name != census::kUnmeasured &&
            percent(amount, total) >= kLeastListedPercent)
            parts.push_back(fmt::format("{:.0f}% {}", percent(amount, total), census::shortened(name, kNameWidth)));
    return joined(parts, ", ");
}

std::string composition(const JobProfile& job) {
    std::map<std::string, std::uint64_t> bytes_by_name;
    for (const Row& row : rows_of(job, census::Breakdown::ClosureType))
        bytes_by_name[plain_name(row.name)] += row.amount.sum;
    return largest_shares({bytes_by_name.begin(), bytes_by_name.end()});
}

std::string biography(const JobProfile& job) {
    std::vector<Share> shares;
    for (const Row& row : rows_of(job, census::Breakdown::Biography)) shares.emplace_back(row.name, row.amount.sum);
    return largest_shares(std::move(shares));
}

// A cost centre is placed at the start of its binding, which need not be where it allocates.
std::string largest_line(const JobProfile& job, const Row& holder) {
    const Row* largest = nullptr;
    const std::vector<Row> lines = rows_of(job, census::Breakdown::Line);
    for (const Row& line : lines) {
        if (line.name == holder.name && line.module == holder.module &&
            line.amount.max_rank == holder.amount.max_rank && (!largest || line.amount.max > largest->amount.max))
            largest = &line;
    }
    if (!largest || !holder.frame || largest->source == frame_line(job.catalogue.frames[*holder.frame])) return "";
    return fmt::format("; line {} made {}", largest->source.substr(largest->source.rfind(':') + 1),
                       size_text(largest->amount.max));
}

// Memory runs out on one rank at a time, so the answer is the most that any one holds, and not the largest sum.
std::string answer(const JobProfile& job, const std::vector<Row>& holders) {
    if (holders.empty()) return "";
    const Row& largest = *std::max_element(holders.begin(), holders.end(),
                                           [](const Row& a, const Row& b) { return a.amount.max < b.amount.max; });
    const double share = percent(largest.amount.max, rank_totals(job, largest.amount.max_rank).peak_bytes);
    return labelled("Made by", fmt::format("{}: {}, {:.0f}% of {} peak{}", holder_name(job, largest),
                                           most_text(job, largest.amount), share, job.rank_count() > 1 ? "its" : "the",
                                           largest_line(job, largest))) +
           labelled("Retained by", retainers_text(job, largest));
}

std::string memory(const JobProfile& job) {
    std::vector<Row> holders = rows_of(job, census::Breakdown::CostCentre);
    if (holders.empty() && filters(job).empty() && is_of_ghc(job)) return "";
    if (holders.empty())
        return labelled("Peak heap", filters(job).empty() ? "no census was taken" : "nothing passed the filters");
    std::erase_if(holders, [](const Row& row) { return row.name == census::kUnmeasured; });
    return labelled("Peak heap", peak(job)) + answer(job, holders) +
           labelled("Balance", balance(job, &RankTotals::peak_bytes)) +
           holders_table(job, holders, over_ranks(job, &RankTotals::peak_bytes).sum) +
           labelled("Objects", composition(job)) + labelled("Biography", biography(job));
}

// A peak between two censuses is missed, but what collections left in the heap is a bound on it.
std::string caveat(const JobProfile& job) {
    const census::Figure peaks = over_ranks(job, &RankTotals::peak_bytes);
    const census::Figure marks = counter_total(job, census::counter::kHighWaterBytes);
    const double nearness = percent(peaks.max, marks.max);
    if (!filters(job).empty()) return "";
    if (peaks.max == 0 || marks.max < kNotableBytes || nearness >= kCloseToHighWaterPercent) return "";
    return fmt::format("{}, garbage included; the largest census saw {:.0f}% of that", most_text(job, marks), nearness);
}

std::string thread_stacks(const JobProfile& job) {
    const census::Figure stacks = counter_total(job, census::counter::kMaxStackBytes);
    if (stacks.max < kNotableBytes) return "";
    for (const Row& row : rows_of(job, census::Breakdown::ClosureType))
        if (row.name == "STACK" && percent(row.amount.max, stacks.max) >= kCloseToHighWaterPercent) return "";
    return "up to " + most_text(job, stacks) + ", more than the peak counts";
}

// From the sums by stack, which a job of any size has.
std::string cost_shares(const JobProfile& job, std::string_view metric) {
    std::vector<Share> shares;
    shares.reserve(job.catalogue.frames.size());
    for (const census::Frame& frame : job.catalogue.frames) shares.emplace_back(frame_name(frame), 0);
    const std::vector<std::uint64_t> sums = sums_by_stack(job, metric);
    for (census::StackId stack = 0; stack < sums.size(); ++stack)
        shares[job.catalogue.stacks[stack].frame].second += sums[stack];
    return largest_shares(std::move(shares));
}

std::string allocation(const JobProfile& job) {
    const std::uint64_t bytes = metric_total(job, census::kAllocated).sum;
    const std::string shares = cost_shares(job, census::kAllocated);
    return bytes == 0 ? "" : size_text(bytes) + (shares.empty() ? "" : ": " + shares);
}

std::string host_warnings(const JobProfile& job) {
    return labelled("Host", full_host_warning(job)) + labelled("Binding", shared_core_warning(job));
}

std::string by_live_heap(const JobProfile& job) {
    return memory(job) + labelled("High water", caveat(job)) + labelled("Stacks", thread_stacks(job)) +
           host_warnings(job) + labelled("Allocated", allocation(job)) +
           labelled("Time", cost_shares(job, census::kTime));
}

std::string by_resident_memory(const JobProfile& job) {
    const ResidentSummary resident = resident_summary(job);
    Row maker;
    maker.frame = resident.maker;
    const auto peak_of = [](const RankTotals& rank) { return rank.metrics[census::kResident]; };
    return labelled(resident.answer) + labelled("Retained by", retainers_text(job, maker)) +
           labelled("Balance", balance(job, peak_of)) + resident.table + labelled(resident.parts) + host_warnings(job) +
           labelled(resident.costs);
}

}  // namespace

std::string summary(const JobProfile& job) {
    return title(job) + "\n" + findings_text(job) + labelled("Failed", failures(job)) +
           labelled("Cut short", census::lack_text(job.partial_ranks)) + labelled("Filtered", filters(job)) +
           (leads_with_resident(job) ? by_resident_memory(job) : by_live_heap(job)) + labelled(native_summary(job));
}

}  // namespace mc::report
